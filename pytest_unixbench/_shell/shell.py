"""The public face of the shell."""

import os
import re
import threading
import uuid
import weakref
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Literal, Protocol, Self

from pytest_unixbench._data.errors import ShellError, ShellGone
from pytest_unixbench._shell.keys import key_text
from pytest_unixbench._shell.printed import Printed, late_text
from pytest_unixbench._shell.result import CommandResult, Status
from pytest_unixbench._shell.session import INTERRUPTED, Session
from pytest_unixbench._shell.terminal import TerminalHost

MAX_COMMAND_BYTES = 8 * 2**20
_ESCAPE_SECONDS = 1.2
"""After a lone Escape, vim waits a second for the rest of a key, and only then draws."""
_FAREWELL = re.compile(r"\A(.*)(?:exit|logout)\n", re.DOTALL)

Kind = Literal["run", "send", "wait", "interrupt"]


class Supervisor(Protocol):
    """Stands between an agent and its shell, to apply limits and keep a transcript."""

    def __call__(
        self,
        kind: Kind,
        text: str,
        timeout: float | None,
        act: Callable[[float | None], CommandResult],
    ) -> CommandResult: ...


class AgentShell:
    """A real, interactive bash that runs one command at a time and keeps its state.

    It runs on this machine, or in `sandbox` as `user`. Past `max_output` bytes, a result holds
    the head and the tail of the output. `record` names an asciicast file to write. Use one shell
    from one thread at a time.
    """

    def __init__(
        self,
        cwd: str | os.PathLike[str] | None = None,
        *,
        sandbox: TerminalHost | None = None,
        user: str | None = None,
        env: Mapping[str, str] | None = None,
        max_output: int = 4 * 2**20,
        record: str | os.PathLike[str] | None = None,
    ) -> None:
        if max_output < 2:
            raise ShellError("max_output must be at least 2 bytes")
        self._cwd = None if cwd is None else os.fspath(cwd)
        if sandbox is None:
            from pytest_unixbench._shell.local import LocalHost

            sandbox = LocalHost()
            self._cwd = os.path.abspath(os.path.expanduser(self._cwd or "."))
            if not os.path.isdir(self._cwd):
                raise ShellError(f"cwd is not a directory: {self._cwd}")
        self._host, self._user, self._env = sandbox, user, dict(env or {})
        for name, value in self._env.items():
            if not name or "=" in name or "\0" in name + value:
                raise ShellError(f"env cannot hold the variable {name!r}")
        self._lock = threading.Condition(threading.Lock())
        try:
            self._printed = Printed(max_output, Path(record) if record else None)
        except OSError as error:
            raise ShellError(f"cannot record to {record}: {error.strerror}") from None
        self._sessions: list[Session] = []
        self._history: list[CommandResult] = []
        self._reported = self._exit_reported = False
        self._supervisor: Supervisor | None = None
        self._finalizer = weakref.finalize(
            self, _close_abandoned, self._sessions, self._printed, os.getpid()
        )

    @property
    def history(self) -> list[CommandResult]:
        """Every command so far, each with all its output and its latest status."""
        return list(self._history)

    @property
    def running(self) -> bool:
        """Whether the last command is still running."""
        return bool(self._sessions) and self._sessions[-1].running

    @property
    def late_output(self) -> str:
        """What has arrived since the last command ended. The next result carries it too."""
        with self._lock:
            return late_text(self._printed.peek_late())

    def round_trip(self, command: str, timeout: float | None = None) -> tuple[uuid.UUID, str]:
        """`run`, for when the id and the output are all that matters."""
        result = self.run(command, timeout)
        return result.id, result.output

    def run(self, command: str, timeout: float | None = None) -> CommandResult:
        """Return when the command ends, waits for input, or has run for `timeout` seconds."""
        _check_text(command)
        if "\0" in command:
            raise ShellError("a command cannot hold a NUL byte; write it as printf '\\0'")
        if self.running:
            raise ShellError("a command is still running: use wait(), send() or interrupt() first")
        return self._supervised("run", command, timeout, lambda limit: self._run(command, limit))

    def send(self, text: str, timeout: float | None = None) -> CommandResult:
        """Type into the running command, then wait as `run` does. End a line with "\\n"."""
        data = _check_text(text)

        def act(limit: float | None) -> CommandResult:
            session = self._sessions[-1]
            if session.running:
                with self._lock:
                    self._printed.typed(text)
                session.terminal.write(data)
            if data.endswith(b"\x1b"):
                pause = _ESCAPE_SECONDS if limit is None else min(limit, _ESCAPE_SECONDS)
                session.follow(pause, until_waiting=False)
                limit = limit and limit - pause
            return self._result(session.follow(limit))

        return self._supervised("send", text, timeout, act)

    def press(self, *keys: str, timeout: float | None = None) -> CommandResult:
        """`send` keys by name: `press("Escape", ":", "q", "Enter")`, `press("Ctrl-D")`."""
        return self.send("".join(map(key_text, keys)), timeout)

    def wait(self, timeout: float | None = None) -> CommandResult:
        """Go on waiting for the running command. With a timeout, also if it waits for input."""

        def act(limit: float | None) -> CommandResult:
            return self._result(self._sessions[-1].follow(limit, until_waiting=timeout is None))

        return self._supervised("wait", "", timeout, act)

    def interrupt(self) -> CommandResult:
        """End the running command, the rest of its lines included. Other jobs are spared."""
        return self._supervised("interrupt", "", None, lambda _: self._interrupt())

    def screen(self) -> str:
        """What a person would see now, on 40 rows of 120 columns."""
        with self._lock:
            return self._printed.screen.text()

    def close(self) -> None:
        """End the shell and everything that it started."""
        if self._finalizer.detach():
            _close(self._sessions, self._printed)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _supervised(
        self,
        kind: Kind,
        text: str,
        timeout: float | None,
        act: Callable[[float | None], CommandResult],
    ) -> CommandResult:
        if not self._finalizer.alive:
            raise ShellError("the shell is closed")
        if kind != "run" and not self._history:
            raise ShellError(f"{kind}() needs a command: none has been run yet")
        if timeout is not None and not timeout >= 0:
            raise ShellError(f"timeout must be a number of seconds, not {timeout}")
        return self._supervisor(kind, text, timeout, act) if self._supervisor else act(timeout)

    def _run(self, command: str, timeout: float | None) -> CommandResult:
        unseen = ""
        if self._history and self._history[-1].status == "running":
            unseen = self._result().output  # it ended while nobody was looking
            self._exit_reported = False
        with self._lock:
            self._printed.expect(command)
        restarted = False
        if not self._sessions or not self._sessions[-1].begin(command):
            restarted = bool(self._sessions) and not self._exit_reported
            if not self._new_session().begin(command):
                raise ShellGone("a new shell did not take the command")
        self._history.append(
            CommandResult(uuid.uuid4(), command, "", None, "running", unseen, restarted=restarted)
        )
        self._reported = False
        return self._result(self._sessions[-1].follow(timeout))

    def _new_session(self) -> Session:
        cwd = self._sessions[-1].cwd if self._sessions else self._cwd
        session = Session(
            self._host, self._printed, self._lock, cwd=cwd, env=self._env, user=self._user
        )
        self._sessions.append(session)
        self._exit_reported = False
        if not self._finalizer.alive:  # another thread has closed the others meanwhile
            session.close()
            raise ShellError("the shell is closed")
        if not session.start():
            session.kill()
            raise ShellGone(f"bash did not start: {self.late_output.strip() or 'no answer'}")
        return session

    def _interrupt(self) -> CommandResult:
        session = self._sessions[-1]
        if not session.running:
            return self._result()
        if session.interrupt():
            return self._result(interrupted=True)
        session.kill()
        return self._result(interrupted=True, restarted=True)

    def _result(
        self, waiting: bool = False, *, interrupted: bool = False, restarted: bool = False
    ) -> CommandResult:
        session, so_far = self._sessions[-1], self._history[-1]
        if so_far.status != "running":
            return replace(so_far, output="", late_output="")
        with self._lock:
            status: Status = "running" if session.running else "exited" if session.ended else "done"
            printed, late = self._printed.take(session.running)
        if status == "exited" and session.exit_code is None:
            session.terminal.look()  # raises, saying what became of the sandbox
        first, self._reported, self._exit_reported = not self._reported, True, status == "exited"
        output = printed.text()
        if session.entered_shell:
            output = output[: output.rfind("\n") + 1]
        elif (status == "exited" or session.left_shell) and re.search("exit|logout", so_far.input):
            output = _FAREWELL.sub(r"\1", output)
        if interrupted and not output.strip():
            output = ""  # bash starts a new line after the ^C that we do not echo
        code = {"running": None, "done": session.status, "exited": session.exit_code}[status]
        running = status == "running"
        result = CommandResult(
            so_far.id,
            so_far.input,
            output,
            exit_code=INTERRUPTED if restarted else code,
            status=status,
            late_output=so_far.late_output + late_text(late) if first else "",
            waiting=waiting and running,
            full_screen=running and (so_far.full_screen or printed.addresses_cursor()),
            restarted=restarted or (first and so_far.restarted),
        )
        self._history[-1] = result if first else self._joined(so_far, result)
        return result

    def _joined(self, so_far: CommandResult, result: CommandResult) -> CommandResult:
        whole = self._printed.whole
        output = whole.text() if whole and whole.omitted else so_far.output + result.output
        restarted = so_far.restarted or result.restarted
        return replace(result, output=output, late_output=so_far.late_output, restarted=restarted)


def _check_text(text: str) -> bytes:
    if not isinstance(text, str):
        raise ShellError(f"expected text, not {type(text).__name__}")
    try:
        data = text.encode(errors="surrogateescape")
    except UnicodeEncodeError as error:
        raise ShellError(f"the text is not valid Unicode at character {error.start}") from None
    if len(data) > MAX_COMMAND_BYTES:
        raise ShellError(f"the text has {len(data):,} bytes; the limit is {MAX_COMMAND_BYTES:,}")
    return data


def _close(sessions: list[Session], printed: Printed) -> None:
    for session in sessions:
        session.close()
    if printed.recording:
        printed.recording.close()


def _close_abandoned(sessions: list[Session], printed: Printed, owner: int) -> None:
    """The collector may run in a forked child, or in a thread that holds one of our locks."""
    if os.getpid() != owner:
        return
    closer = threading.Thread(target=_close, args=(sessions, printed), name="AgentShell")
    try:
        closer.start()
    except RuntimeError:  # Python is exiting
        closer.run()
    else:
        closer.join(3)
