"""A terminal inside a sandbox, worked by its warden."""

from collections.abc import Callable
from typing import Any

from pytest_unixbench._data.snapshot import WORKSPACE
from pytest_unixbench._sandboxes.channel import Channel, Header
from pytest_unixbench._shell.terminal import COLUMNS, ROWS, Sight, TerminalRequest


class SandboxTerminal:
    def __init__(self, channel: Channel, request: TerminalRequest) -> None:
        self._channel, self._request, self._number = channel, request, next(channel.numbers)
        channel.terminals[self._number] = self._on_frame
        self.pid: int = self._call(
            "open_terminal",
            command=request.command,
            cwd=request.cwd or WORKSPACE,
            env={"SHELL": "/bin/bash", **request.env},
            user=request.user,
            size=(ROWS, COLUMNS),
        )["pid"]

    def write(self, data: bytes) -> None:
        self._channel.tell("write", data, terminal=self._number)

    def submit(self, data: bytes, tty: str) -> None:
        self._channel.tell("submit", data, terminal=self._number, tty=tty)

    def read_until(self, done: Callable[[], bool], seconds: float) -> None:
        """Not here: one thread reads the sandbox's stream for all its users."""

    def look(self) -> Sight:
        return Sight(**self._call("look")["sight"])

    def identify(self, pid: int) -> str:
        return str(self._call("identify", pid=pid)["identity"])

    def signal(self, number: str, shell: int, abort: str) -> None:
        self._call("signal", number=number, shell=shell, abort=abort)

    def kill_shell(self) -> None:
        self._call("kill_shell")

    def close(self) -> None:
        self._channel.tell("close_terminal", terminal=self._number, tag=self._request.tag)
        self._channel.terminals.pop(self._number, None)

    def _call(self, action: str, **fields: Any) -> Header:
        return self._channel.call(action, terminal=self._number, **fields)[0]

    def _on_frame(self, header: Header | None, data: bytes) -> None:
        if data:
            self._request.on_output(data)
        else:
            self._request.on_exit(header["exit_code"] if header else None)
