"""Measure how well language models work in a terminal.

The names below are the public API. They are imported on first use: this package loads into every
pytest run on the machine, and `AgentShell` must not bring pytest, openai or docker with it.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pytest_unixbench._agents.task import Agent, Task
    from pytest_unixbench._data.challenge import Challenge
    from pytest_unixbench._data.errors import SandboxError, ShellError, UnixbenchError
    from pytest_unixbench._sandboxes.engines import open_sandbox
    from pytest_unixbench._sandboxes.sandbox import Sandbox
    from pytest_unixbench._shell.result import CommandResult
    from pytest_unixbench._shell.shell import AgentShell

__all__ = [
    "Agent",
    "AgentShell",
    "Challenge",
    "CommandResult",
    "Sandbox",
    "SandboxError",
    "ShellError",
    "Task",
    "UnixbenchError",
    "open_sandbox",
]

_HOMES = {
    "Agent": "_agents.task",
    "AgentShell": "_shell.shell",
    "Challenge": "_data.challenge",
    "CommandResult": "_shell.result",
    "Sandbox": "_sandboxes.sandbox",
    "SandboxError": "_data.errors",
    "ShellError": "_data.errors",
    "Task": "_agents.task",
    "UnixbenchError": "_data.errors",
    "open_sandbox": "_sandboxes.engines",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
