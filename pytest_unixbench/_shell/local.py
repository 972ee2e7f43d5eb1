"""A terminal on this machine."""

import contextlib
import ctypes
import os
import resource
import select
import signal
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pexpect

from pytest_unixbench._data.errors import ShellError, ShellGone
from pytest_unixbench._shell.control import Control, quiet_modes
from pytest_unixbench._shell.processes import kill
from pytest_unixbench._shell.terminal import COLUMNS, ROWS, Sight, TerminalRequest

_PRCTL, _PR_SET_CHILD_SUBREAPER = getattr(ctypes.CDLL(None), "prctl", None), 36
_EXIT_POLL_MS = 50


class LocalHost:
    def open_terminal(self, request: TerminalRequest) -> "LocalTerminal":
        return LocalTerminal(request)


class LocalTerminal:
    def __init__(self, request: TerminalRequest) -> None:
        if request.user:
            raise ShellError("user= needs a sandbox: a local shell runs as you")
        self._child = _spawn(request)
        self._child.ptyproc.delayafterclose = 0
        self.pid: int = self._child.ptyproc.pid
        master = self._child.child_fd
        os.set_inheritable(master, False)
        self._control = Control(master, self.pid, quiet_modes(master))
        self._request = request
        self._readable, self._lent_until = select.poll(), 0.0
        self._readable.register(master, select.POLLIN)
        self._lock = threading.Lock()
        self._reading = threading.Lock()
        self._closed = self._exited = self._released = False
        self._woken, self._wake = os.pipe()
        self._reader = threading.Thread(target=self._read, name="AgentShell", daemon=True)
        self._reader.start()

    def write(self, data: bytes) -> None:
        with self._lock:
            if not self._released:
                self._control.write(data)
                self._hand_over()

    def submit(self, data: bytes, tty: str) -> None:
        with self._lock:
            if not self._released:
                self._control.submit(data, tty)
                self._hand_over()

    def read_until(self, done: Callable[[], bool], seconds: float) -> None:
        if self._control.unwritten:
            return
        self._lent_until = time.monotonic() + seconds
        while not done() and (left := self._lent_until - time.monotonic()) > 0:
            if self._readable.poll(left * 1000) and not self._pass_on():
                break

    def look(self) -> Sight:
        sight = Sight(**self._control.look())  # type: ignore[arg-type]
        self._pass_on()  # what was printed before the look must not arrive after it
        return sight

    def identify(self, pid: int) -> str:
        return self._control.identify(pid)

    def signal(self, number: str, shell: int, abort: str) -> None:
        with self._lock:
            if not self._released:
                self._control.signal(signal.Signals[number], shell, signal.Signals[abort])

    def kill_shell(self) -> None:
        if not self._exited:
            kill(self.pid, signal.SIGKILL)

    def close(self) -> None:
        self._control.kill_all(self._request.tag)
        self.kill_shell()
        with self._lock:
            self._closed = True
            if not self._released:
                os.write(self._wake, b".")
        self._reader.join()

    def _hand_over(self) -> None:
        if self._control.unwritten:
            os.write(self._wake, b".")

    def _read(self) -> None:
        master = self._control.master
        poll = select.poll()
        poll.register(self._woken, select.POLLIN)
        poll.register(master, select.POLLIN)
        hung_up = writing = False
        next_check = 0.0
        while not self._closed and not (hung_up and self._exited):
            if (lent := self._lent_until - time.monotonic()) > 0:
                time.sleep(lent)  # the caller reads for itself
            # A job may hold the terminal open, so its end of file does not tell of the shell's end.
            pause = None if self._exited else 1 if hung_up else _EXIT_POLL_MS
            for descriptor, _ in poll.poll(pause):
                if descriptor == self._woken:
                    os.read(self._woken, 4096)
                elif not self._pass_on():
                    poll.unregister(master)
                    hung_up = True
            if (writing or self._control.unwritten) and not hung_up:
                with self._lock:
                    self._control.write()
                    writing = bool(self._control.unwritten)
                poll.modify(master, select.POLLIN | select.POLLOUT * writing)
            if not self._exited and (hung_up or time.monotonic() > next_check):
                next_check = time.monotonic() + _EXIT_POLL_MS / 2000
                self._check_exit()
        self._release()

    def _pass_on(self) -> bool:
        """Hand on one chunk, if there is one. False once nothing has the terminal open."""
        with self._reading:
            try:
                data = b"" if self._released else os.read(self._control.master, 65536)
            except OSError as error:
                return isinstance(error, BlockingIOError)
            self._request.on_output(data)
            return bool(data)

    def _check_exit(self) -> None:
        with contextlib.suppress(pexpect.ExceptionPexpect):  # the caller ignores SIGCHLD
            if self._child.isalive():
                return
        self._exited = self._child.ptyproc.terminated = True
        for _ in range(64):  # more than a terminal holds, and bounded in case a job floods it
            self._pass_on()
        code, number = self._child.exitstatus, self._child.signalstatus
        self._request.on_exit(128 + (number or 0) if code is None else code)

    def _release(self) -> None:
        while not self._exited:  # it has been killed
            time.sleep(0.001)
            self._check_exit()
        with self._lock, self._reading:
            self._released = True
            self._child.close()
            os.close(self._woken)
            os.close(self._wake)


def _spawn(request: TerminalRequest) -> Any:
    folder = Path(request.cwd or ".")
    usable = (f for f in (folder, *folder.parents) if os.path.isdir(f) and os.access(f, os.X_OK))
    cwd = str(next(usable, "/"))
    try:
        return pexpect.spawn(
            request.command[0],
            list(request.command[1:]),
            cwd=cwd,
            env={**os.environ, **request.env, "PWD": cwd},
            dimensions=(ROWS, COLUMNS),
            echo=False,
            preexec_fn=_as_from_a_login,
        )
    except (OSError, pexpect.ExceptionPexpect) as error:
        raise ShellGone(f"cannot start {request.command[0]}: {error}") from error


def _as_from_a_login() -> None:
    """Python ignores SIGPIPE, and a background caller SIGINT; the shell would pass that on."""
    if _PRCTL:  # orphans stay below the shell, where closing finds them
        _PRCTL(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    for number in signal.valid_signals():
        with contextlib.suppress(OSError, ValueError):
            signal.signal(number, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_SETMASK, [])
    resource.setrlimit(resource.RLIMIT_CORE, (0, resource.getrlimit(resource.RLIMIT_CORE)[1]))
