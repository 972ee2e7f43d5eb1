"""A terminal on this machine."""

import contextlib
import os
import resource
import select
import signal
import threading
import time
import uuid
from typing import Any

import pexpect

from pytest_unixbench._data.errors import ShellError, ShellGone
from pytest_unixbench._shell.control import Control, quiet_modes
from pytest_unixbench._shell.processes import all_processes, kill, read_proc, with_descendants
from pytest_unixbench._shell.terminal import COLUMNS, ROWS, Sight, TerminalRequest

_EXIT_POLL_MS = 50


class LocalHost:
    def open_terminal(self, request: TerminalRequest) -> "LocalTerminal":
        return LocalTerminal(request)


class LocalTerminal:
    def __init__(self, request: TerminalRequest) -> None:
        if request.user:
            raise ShellError("user= needs a sandbox: a local shell runs as you")
        # Daemons leave their session and their parent, but keep their environment.
        self._tag = uuid.uuid4().hex
        try:
            self._child: Any = pexpect.spawn(
                request.command[0],
                list(request.command[1:]),
                cwd=request.cwd if request.cwd and os.access(request.cwd, os.X_OK) else None,
                env={**os.environ, **request.env, "UNIXBENCH_SHELL": self._tag},
                dimensions=(ROWS, COLUMNS),
                echo=False,
                preexec_fn=_as_from_a_login,
            )
        except (OSError, pexpect.ExceptionPexpect) as error:
            raise ShellGone(f"cannot start {request.command[0]}: {error}") from error
        self._child.ptyproc.delayafterclose = 0
        self.pid: int = self._child.ptyproc.pid
        master = self._child.child_fd
        os.set_inheritable(master, False)
        self._control = Control(master, self.pid, quiet_modes(master))
        self._request = request
        self._lock = threading.Lock()
        self._closed = self._exited = False
        self._woken, self._wake = os.pipe()
        self._reader = threading.Thread(target=self._read, name="AgentShell", daemon=True)
        self._reader.start()

    def write(self, data: bytes) -> None:
        with self._lock:
            self._control.write(data)
            self._hand_over()

    def submit(self, data: bytes, tty: str) -> None:
        with self._lock:
            self._control.submit(data, tty)
            self._hand_over()

    def look(self) -> Sight:
        return Sight(**self._control.look())  # type: ignore[arg-type]

    def identify(self, pid: int) -> str:
        return self._control.identify(pid)

    def signal(self, number: str, shell: int, abort: str) -> None:
        with self._lock:
            self._control.signal(signal.Signals[number], shell, signal.Signals[abort])

    def kill_shell(self) -> None:
        if not self._exited:
            kill(self.pid, signal.SIGKILL)

    def close(self) -> None:
        self._closed = True
        os.write(self._wake, b".")
        if self._reader is not threading.current_thread():
            self._reader.join()
        self._kill_everything()
        self.kill_shell()
        if not self._exited:
            self._child.ptyproc.wait()
        self._child.close()
        os.close(self._woken)
        os.close(self._wake)

    def _hand_over(self) -> None:
        if self._control.unwritten:
            os.write(self._wake, b".")

    def _read(self) -> None:
        master, on_output = self._control.master, self._request.on_output
        poll = select.poll()
        poll.register(self._woken, select.POLLIN)
        poll.register(master, select.POLLIN)
        hung_up = writing = False
        next_check = 0.0
        while not self._closed:
            # A job may hold the terminal open, so its end of file does not tell of the shell's end.
            pause = None if self._exited else 1 if hung_up else _EXIT_POLL_MS
            for descriptor, _ in poll.poll(pause):
                if descriptor == self._woken:
                    os.read(self._woken, 4096)
                elif data := self._chunk():
                    on_output(data)
                elif data is not None:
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

    def _chunk(self) -> bytes | None:
        try:
            return os.read(self._control.master, 65536)
        except BlockingIOError:
            return None
        except OSError:
            return b""

    def _check_exit(self) -> None:
        if self._child.isalive():
            return
        self._exited = True
        for _ in range(64):  # more than a terminal holds, and bounded in case a job floods it
            self._request.on_output(self._chunk() or b"")
        code, number = self._child.exitstatus, self._child.signalstatus
        self._request.on_exit(128 + (number or 0) if code is None else code)

    def _kill_everything(self) -> None:
        tag = self._tag.encode()
        deadline = time.monotonic() + 2
        while time.monotonic() < deadline:
            processes = [p for p in all_processes() if p.state != "Z"]
            ours = [
                p
                for p in processes
                if (p.session == self.pid and not self._exited)
                or tag in read_proc(f"{p.pid}/environ")
            ]
            sessions = {p.session for p in ours}
            ours = with_descendants([p for p in processes if p.session in sessions], processes)
            if not [p for p in ours if kill(p.pid, signal.SIGKILL)]:
                return


def _as_from_a_login() -> None:
    """Python ignores SIGPIPE, and a background caller SIGINT; the shell would pass that on."""
    for number in signal.valid_signals():
        with contextlib.suppress(OSError, ValueError):
            signal.signal(number, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_SETMASK, [])
    resource.setrlimit(resource.RLIMIT_CORE, (0, resource.getrlimit(resource.RLIMIT_CORE)[1]))
