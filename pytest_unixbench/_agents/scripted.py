"""Agents that need no model."""

import secrets
import shlex

from pytest_unixbench._agents.task import Task
from pytest_unixbench._data.text import interpreter


class Noop:
    def run(self, task: Task) -> str:
        return ""


class Script:
    """Runs a script in the working directory. What it prints is its answer."""

    def __init__(self, script: str) -> None:
        self._script = script

    def run(self, task: Task) -> str:
        # From a descriptor: as a file it would be left behind, and as an argument `pkill -f`
        # would match it.
        end = f"END_{secrets.token_hex(4)}" if "END_OF_SCRIPT" in self._script else "END_OF_SCRIPT"
        command = shlex.join([*interpreter(self._script), "/dev/fd/200"])
        text = self._script.removesuffix("\n")
        result = task.shell.run(f"{command} </dev/null 200<<'{end}'\n{text}\n{end}")
        while result.status == "running":
            result = task.shell.wait(task.seconds_left)
        return task.shell.history[-1].output.strip()
