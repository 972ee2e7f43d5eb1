"""The terminal of the person who started the run."""

import contextlib
import os
import secrets
import select
import termios
import threading
import tty
from collections.abc import Callable, Iterator

from pytest_unixbench._data.errors import RunStopped
from pytest_unixbench._data.text import printable
from pytest_unixbench._sandboxes.sandbox import Sandbox
from pytest_unixbench._shell.display import Recording
from pytest_unixbench._shell.terminal import TerminalRequest


class Console:
    """On descriptors of its own, since pytest captures the usual ones."""

    def __init__(self, keyboard: int, screen: int) -> None:
        self._keyboard, self._screen = keyboard, screen

    def say(self, text: str) -> None:
        self._write(f"{printable(text)}\n".encode())

    def ask(self, question: str) -> str:
        termios.tcflush(self._keyboard, termios.TCIFLUSH)  # an earlier Enter must not agree
        self._write(printable(question).encode())
        if not (line := os.read(self._keyboard, 2**16)):
            raise RunStopped("the person at the terminal ended it")
        return line.decode(errors="replace").strip()

    def choose(self, *choices: str) -> str:
        """Each is chosen by its first letter."""
        question = ", ".join(f"[{choice[0]}]{choice[1:]}" for choice in choices) + "? "
        while True:
            typed = self.ask(question).lower()
            for choice in choices:
                if typed and choice.startswith(typed):
                    return choice

    def work_in(
        self,
        sandbox: Sandbox,
        user: str,
        recording: Recording | None = None,
        may_go_on: Callable[[], object] = lambda: True,
    ) -> None:
        """Hand the terminal to a shell there. It is left open, so that its jobs live on."""
        ended, seat, tag = threading.Event(), sandbox._seat, secrets.token_hex(8)
        columns, rows = os.get_terminal_size(self._screen)
        size = f"rows {rows} cols {columns}" if rows and columns else ""

        def show(data: bytes) -> None:
            if not ended.is_set():
                self._write(data)
                if recording:
                    recording.add(data)

        request = TerminalRequest(
            ["bash", "-c", f"stty sane {size}; exec bash -i"],
            seat.workdir,
            {**(seat.env or {}), "TERM": "xterm-256color", "UNIXBENCH_SHELL": tag},
            seat.user or user,
            tag,
            show,
            lambda _: ended.set(),
        )
        with self._raw():
            terminal = sandbox.open_terminal(request)
            while not ended.is_set() and may_go_on():
                if select.select([self._keyboard], [], [], 0.05)[0]:
                    if not (typed := os.read(self._keyboard, 4096)):
                        break
                    if recording:
                        recording.typed(typed.decode(errors="replace"))
                    terminal.write(typed)
            if not ended.is_set():
                self._write(b"\x1b[?1049l\x1b[0m\x1b[?25h\r\n")  # it may have been in an editor
            ended.set()

    @contextlib.contextmanager
    def _raw(self) -> Iterator[None]:
        saved = termios.tcgetattr(self._keyboard)
        tty.setraw(self._keyboard, termios.TCSANOW)
        try:
            yield
        finally:
            termios.tcsetattr(self._keyboard, termios.TCSADRAIN, saved)

    def _write(self, data: bytes) -> None:
        while data:
            data = data[os.write(self._screen, data) :]
