"""What AgentShell needs from the place where its shell runs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

COLUMNS, ROWS = 120, 40


@dataclass(frozen=True)
class Sight:
    """What the terminal's foreground is doing."""

    busy: bool = False
    """Something is using the processor or the disk, or nothing can be seen."""
    waiting: bool = False
    shell: tuple[int, str, str, str] | None = None
    """If it is an interactive shell that waits: its pid, identity, name and relayed terminal."""


@dataclass(frozen=True)
class TerminalRequest:
    command: Sequence[str]
    cwd: str | None
    env: dict[str, str]
    user: str | None
    tag: str
    """Random text that is in `env`, by which closing knows the shell's daemons."""
    on_output: Callable[[bytes], None]
    """Called from another thread, until the terminal is closed: jobs outlive their shell."""
    on_exit: Callable[[int | None], None]
    """Called after the command's last output, with None if the connection was lost."""


class Terminal(Protocol):
    """`Control` documents these."""

    pid: int

    def write(self, data: bytes) -> None: ...

    def submit(self, data: bytes, tty: str) -> None: ...

    def read_until(self, done: Callable[[], bool], seconds: float) -> None:
        """A chance to pass output on in this thread, which is quicker than waking another."""

    def look(self) -> Sight: ...

    def identify(self, pid: int) -> str: ...

    def signal(self, number: str, shell: int, abort: str) -> None:
        """Signals go by name, since a sandbox may number them differently."""

    def kill_shell(self) -> None:
        """End the first process alone, sparing its jobs."""

    def close(self) -> None:
        """End everything that was started in it."""


class TerminalHost(Protocol):
    def open_terminal(self, request: TerminalRequest) -> Terminal: ...
