"""What a command gave."""

from dataclasses import dataclass
from typing import Literal
from uuid import UUID

Status = Literal["done", "running", "exited"]


@dataclass(frozen=True)
class CommandResult:
    id: UUID
    """The command's uuid4. `send`, `wait` and `interrupt` answer with their command's id."""
    input: str
    output: str
    """Clean text: what came since this command's previous result."""
    exit_code: int | None
    """None while it runs; 130 once interrupted; the shell's own code when the shell has ended."""
    status: Status
    """With "exited" the shell has ended, and the next command gets a new one."""
    late_output: str = ""
    """What background jobs printed between the previous command and this one."""
    waiting: bool = False
    """It is running, and seems to be waiting for input."""
    full_screen: bool = False
    """It has moved the cursor about, so `screen()` shows more than `output` does."""
    restarted: bool = False
    """The shell had to be replaced: variables and functions are gone, the directory is kept."""
