"""One terminal and the shells on it: keeps step with them through their markers."""

import re
import threading
import time
from collections.abc import Callable
from typing import Protocol

from pytest_unixbench._shell.output import clean
from pytest_unixbench._shell.script import ABORT, COMMAND, ENVIRONMENT, Level, Script
from pytest_unixbench._shell.stream import Scanner
from pytest_unixbench._shell.terminal import Sight, TerminalHost, TerminalRequest

_END = re.compile(rb"E(\d+) (\d+) (\w*) ([\d ]*) /(.*)", re.DOTALL)
_PROMPT = re.compile(rb"P(\d+) (\d+) (\w*)")
_FIRST_LOOK, _SLOWEST_LOOK = 0.01, 0.2
_STUCK_AFTER, _GIVE_UP_AFTER = 1.0, 60.0
_INTERRUPTS = (("SIGINT", 1.0), ("SIGTERM", 0.5), ("SIGKILL", 1.0))


class Listener(Protocol):
    """Called with the session's lock held."""

    def output(self, data: bytes, late: bool) -> None: ...

    def started(self) -> None: ...


class Session:
    def __init__(
        self,
        host: TerminalHost,
        listener: Listener,
        lock: threading.Condition,
        *,
        cwd: str | None,
        env: dict[str, str],
        user: str | None,
    ) -> None:
        self.cwd = cwd
        self.running = False
        self.ended = False
        self.exit_code: int | None = None
        """The first shell's, once it has ended. None then means that the sandbox is gone."""
        self.entered_shell = False
        """The last command ended by opening a shell, whose prompt ends its output."""
        self.left_shell = False
        self._listener = listener
        self._changed = lock
        self._script = Script()
        self._scanner = Scanner(self._script.marker, self._on_text, self._on_marker)
        self._levels = [Level(pid=0)]
        self._at_prompt: bytearray | None = None
        self._framed = self._started = self._markers = self._received = 0
        env = {**ENVIRONMENT, "PS1": "", "PROMPT_COMMAND": "", **env}
        request = TerminalRequest(COMMAND, cwd, env, user, self._on_output, self._on_exit)
        self.terminal = host.open_terminal(request)

    @property
    def level(self) -> Level:
        return self._levels[-1]

    def start(self) -> bool:
        self.level.pid = self.terminal.pid
        return self._start_loop(self.level)

    def begin(self, command: str) -> bool:
        """Hand a command to the shell. If it is not taken, none of it has run."""
        self.entered_shell, started = False, self._started
        for _ in range(6):  # a signal that was on its way can break the loop once more
            if self._started > started:
                break
            level, markers = self.level, self._markers
            if level.looping:
                self._framed += 1
                self.terminal.submit(self._script.frame(command, self._framed, level), level.tty)
            else:
                self._type_at_prompt(self._script.resume(level), level)
            if not self._answered(markers):
                break
        return self._started > started

    def follow(self, timeout: float | None, *, until_waiting: bool = True) -> bool:
        """Wait for the command's end. Say whether it is waiting for input instead."""
        deadline = float("inf") if timeout is None else time.monotonic() + timeout
        pause, suspected = _FIRST_LOOK, False
        while True:
            received = self._received
            if self._wait(lambda: not self.running, min(pause, deadline - time.monotonic())):
                return False
            # Believe it at the second look, so that the prompt has had time to arrive.
            confirmed, sight = suspected and received == self._received, self.terminal.look()
            suspected = sight.waiting
            if not self.running:
                return False
            if confirmed and suspected and (self._adopt(sight) or until_waiting):
                return self.running
            if time.monotonic() >= deadline:
                return suspected
            pause = _FIRST_LOOK if suspected else min(pause * 1.5, _SLOWEST_LOOK)

    def interrupt(self) -> bool:
        """End the running command. False if only a new shell will help."""
        for name, patience in _INTERRUPTS:
            if not self.running:
                break
            self.terminal.signal(name, self.level.pid, ABORT)
            if self.follow(patience):
                shell = self.terminal.look().shell
                if self.running and shell and shell[0] == self.level.pid:
                    # At its prompt, without a word: the command took PROMPT_COMMAND away. An empty
                    # command first, for the trap that is still pending to throw away.
                    self.terminal.write(b":\n")
                    self.follow(patience)
                    self._start_loop(self.level)
        self._stuck_until(lambda: not self.running, give_up_after=3)
        return not self.running

    def kill(self) -> None:
        """End the shells and the foreground command, sparing background jobs."""
        for level in reversed(self._levels):
            self.terminal.signal("SIGKILL", level.pid, "SIGKILL")
        self.terminal.kill_shell()
        self._wait(lambda: self.ended, 10)

    def _adopt(self, sight: Sight) -> bool:
        """A command that opened a shell is done; further commands go to that shell."""
        if sight.shell is None:
            return False
        pid, identity, name, tty = sight.shell
        with self._changed:
            if not self.running or any(identity == level.identity for level in self._levels):
                return False
            level = Level(pid, identity, bash=name == "bash", tty=tty)
            self._levels = [*(other for other in self._levels if other.pid != pid), level]
            self.running, self.entered_shell = False, True
        self._start_loop(level)
        return True

    def _start_loop(self, level: Level) -> bool:
        markers = self._markers
        first = level.bash and level.pid == self.terminal.pid
        self._type_at_prompt(self._script.start(level, first), level)
        if not self._answered(markers):
            return False
        level.identity = level.identity or self.terminal.identify(level.pid)
        return True

    def _type_at_prompt(self, data: bytes, level: Level) -> None:
        with self._changed:
            self._leave_prompt()
            self._at_prompt = bytearray()
        self.terminal.submit(data, level.tty)

    def _leave_prompt(self) -> None:
        """Line editing prints blank lines and escapes; anything more came from a job."""
        printed, self._at_prompt = bytes(self._at_prompt or b""), None
        if printed and clean(printed).strip():
            self._listener.output(printed, late=True)

    def _answered(self, markers: int) -> bool:
        self._stuck_until(lambda: self._markers > markers or self.ended, _GIVE_UP_AFTER)
        with self._changed:
            self._leave_prompt()
        return self._markers > markers

    def _stuck_until(self, condition: Callable[[], bool], give_up_after: float) -> None:
        """Wait on a slow shell for long, since the machine may be busy, but not on an idle one."""
        began = last_busy = time.monotonic()
        while not self._wait(condition, _SLOWEST_LOOK):
            if self.terminal.look().busy:
                last_busy = time.monotonic()
            now = time.monotonic()
            if now - last_busy > _STUCK_AFTER or now - began > give_up_after:
                return

    def _wait(self, condition: Callable[[], bool], timeout: float) -> bool:
        with self._changed:
            return self._changed.wait_for(condition, timeout)

    def _on_output(self, data: bytes) -> None:
        with self._changed:
            markers = self._markers
            self._scanner.feed(data)
            if self._markers != markers:
                self._changed.notify_all()

    def _on_exit(self, code: int | None) -> None:
        with self._changed:
            if not self.ended:
                self.running, self.ended, self.exit_code = False, True, code
            self._changed.notify_all()

    def _on_text(self, data: bytes) -> None:
        self._received += len(data)
        if self._at_prompt is not None and len(self._at_prompt) < 4096:
            self._at_prompt += data
        else:
            self._leave_prompt()
            self._listener.output(data, late=not self.running)

    def _on_marker(self, body: bytes) -> bool:
        if body.startswith(b"X"):
            self.cwd = _directory(body[1:]) or self.cwd
            return True
        if body == b"S%d" % self._framed and self._started != self._framed:
            self._started = self._framed
            self.running = True
            self._listener.started()
        elif match := _END.fullmatch(body) or _PROMPT.fullmatch(body):
            pids = [level.pid for level in self._levels]
            if int(match[1]) not in pids:
                return False
            self.left_shell = int(match[1]) != pids[-1]
            del self._levels[pids.index(int(match[1])) + 1 :]
            self._on_end(self.level, match)
        else:
            return False
        self._markers += 1
        return True

    def _on_end(self, level: Level, match: re.Match[bytes]) -> None:
        level.looping = match.re is _END
        if self.running:
            level.status = int(match[2])
            level.pipe_status = tuple(map(int, match[4].split())) if level.looping else ()
            level.tracing = "".join(flag for flag in "xv" if flag.encode() in match[3])
        if level.looping:
            self.cwd = _directory(match[5]) or self.cwd
        self.running = False


def _directory(printed: bytes) -> str:
    return printed.replace(b"\r\n", b"\n").decode(errors="surrogateescape")
