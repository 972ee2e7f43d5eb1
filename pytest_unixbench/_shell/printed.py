"""Sort what a shell's terminals print: the running command's output, or late output."""

import re
from pathlib import Path

from pytest_unixbench._shell.display import Recording, Screen
from pytest_unixbench._shell.output import Capture

_ECHOED_FRAME = re.compile(r"(?:^\n\n)?#[0-9A-F]{12}[\^+.!=].*#\n", re.MULTILINE)


class Printed:
    """A session's `Listener`. Use it only with the sessions' lock held."""

    def __init__(self, limit: int, record: Path | None) -> None:
        self.screen = Screen()
        self.recording = Recording(record) if record else None
        self._limit = limit
        self._output, self._late = Capture(limit), Capture(limit)
        self._late_before_command = Capture(limit)
        self.whole: Capture | None = None
        """All that has been taken of the last command's output."""
        self._command = ""
        self._at_line_start = True

    def expect(self, command: str) -> None:
        self._command = command

    def typed(self, text: str) -> None:
        if self.recording:
            self.recording.typed(text)

    def started(self) -> None:
        self._late_before_command, self._late = self._late, Capture(self._limit)
        self.whole = None
        self.typed(self._command + "\n")
        # The terminal does not echo, so draw the command as a person would have seen it.
        shown = self._command[:4096].replace("\x1b", "^[").replace("\n", "\r\n> ")
        line_start = "" if self._at_line_start else "\r\n"
        self._show(f"{line_start}$ {shown}\r\n".encode(errors="replace"))

    def output(self, data: bytes, late: bool) -> None:
        (self._late if late else self._output).add(data)
        self._show(data)

    def take(self, running: bool) -> tuple[Capture, Capture]:
        """The output since the last call, and the late output from before the command."""
        taken = self._output, self._late_before_command
        self._output, self._late_before_command = Capture(self._limit), Capture(self._limit)
        if running:
            self._output.add(taken[0].take_unfinished())
        if self.whole:
            self.whole.extend(taken[0])
        else:
            self.whole = taken[0]
        return taken

    def peek_late(self) -> Capture:
        return self._late

    def _show(self, data: bytes) -> None:
        if data:
            self._at_line_start = data[-1] == 10
            self.screen.add(data)
            if self.recording:
                self.recording.add(data)


def late_text(late: Capture) -> str:
    """Where we may not switch a relayed terminal's echo off, our own typing comes back."""
    return _ECHOED_FRAME.sub("", late.text()) if late.size else ""
