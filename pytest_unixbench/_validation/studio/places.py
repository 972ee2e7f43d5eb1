"""Paths as AgentStudio's tasks write them: in the sandbox, or among the data files."""

import posixpath

from pytest_unixbench._data.foreign import StudioTask
from pytest_unixbench._data.snapshot import WORKSPACE
from pytest_unixbench._sandboxes.sandbox import Sandbox


def located(path: str) -> str:
    at_home = path.partition("/")[0] == "~"
    return posixpath.normpath(posixpath.join(WORKSPACE, f"/root{path[1:]}" if at_home else path))


def content(path: str, sandbox: Sandbox, task: StudioTask | None = None) -> bytes:
    """With `task`, a data file is read from this machine, where the agent cannot change it."""
    if task and path in task.data:
        return task.data[path][""].content
    try:
        return sandbox.read_bytes(located(path))
    except OSError as error:
        raise AssertionError(f"{path} cannot be read: {error.strerror}") from None


def text(path: str, sandbox: Sandbox, task: StudioTask | None = None) -> str:
    """With every kind of line end as a newline, which is how that format reads."""
    data = content(path, sandbox, task).decode(errors="surrogateescape")
    return data.replace("\r\n", "\n").replace("\r", "\n")


def deliver(source: str, target: str, sandbox: Sandbox, task: StudioTask) -> None:
    target = located(target)
    sandbox._remove(target)
    tree = task.data[source]
    sandbox._put("/", {posixpath.join(target, name).strip("/"): e for name, e in tree.items()})


def run(sandbox: Sandbox, *command: str) -> None:
    """Among checks, an action on a file that the agent did not make is the agent's failure."""
    if (ran := sandbox.run(command)).exit_code:
        raise AssertionError(ran.output.strip() or f"{command[0]} exited with {ran.exit_code}")
