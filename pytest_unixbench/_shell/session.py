"""One terminal and the shells on it: keeps step with them through their markers."""

import re
import secrets
import threading
import time
from collections.abc import Callable
from typing import Protocol

from pytest_unixbench._shell.output import clean
from pytest_unixbench._shell.script import ABORT, COMMAND, ENVIRONMENT, Level, Script
from pytest_unixbench._shell.stream import Scanner
from pytest_unixbench._shell.terminal import Sight, TerminalHost, TerminalRequest

INTERRUPTED, _KILLED = 130, 137
_END = re.compile(rb"E(\d+) (\d+) (\w*) ([\d ]*) /(.*)", re.DOTALL)
_OTHER_FLAGS = bytes(set(range(256)) - set(b"avx"))
_PROMPT = re.compile(rb"P(\d+) (\d+) (\w*)")
_FIRST_LOOK, _SLOWEST_LOOK = 0.01, 0.2
_QUIET_LOOKS, _NOISY_LOOKS = 2, 10
_STUCK_AFTER_LOOKS, _GIVE_UP_AFTER = 5, 60.0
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
        self.taken = False
        """The command that was last handed over has started."""
        self.status = 0
        """The last command's exit code, once it has ended."""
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
        self._typed_at_prompt = ""
        self._markers = self._received = 0
        self._awaits_start = False
        self._quick = False
        """The last command ended at once, so nothing can have been typed into it."""
        tag = secrets.token_hex(8)
        env = {**ENVIRONMENT, "PS1": "", "PROMPT_COMMAND": "", **env, "UNIXBENCH_SHELL": tag}
        request = TerminalRequest(COMMAND, cwd, env, user, tag, self._on_output, self._on_exit)
        self.terminal = host.open_terminal(request)

    @property
    def level(self) -> Level:
        return self._levels[-1]

    def start(self) -> bool:
        self.level.pid = self.terminal.pid
        return self._start_loop(self.level)

    def begin(self, command: str) -> bool:
        """Hand a command to the shell. If it is not taken, none of it has run or ever will."""
        with self._changed:
            self.taken = self.entered_shell = self.left_shell = self._awaits_start = False
        for _ in range(6):  # a signal that was on its way can break the loop once more
            if self.taken or self.ended or not self._offer(command):
                break
        if not self.taken and not self.ended:
            self.kill()  # the frame is still in its terminal, so only its end settles the matter
        return self.taken

    def follow(self, timeout: float | None, *, until_waiting: bool = True) -> bool:
        """Wait for the command's end. Say whether it is waiting for input instead."""
        deadline = float("inf") if timeout is None else time.monotonic() + timeout
        pause, seen_waiting, received = _FIRST_LOOK, 0, self._received
        while not self._wait(lambda: not self.running, min(pause, deadline - time.monotonic())):
            sight = self.terminal.look()
            seen_waiting = seen_waiting + 1 if sight.waiting else 0
            # Believe it once the prompt has arrived. Next to a chatty job it is never quiet.
            sure = seen_waiting >= (_QUIET_LOOKS if received == self._received else _NOISY_LOOKS)
            received = self._received
            if sure and (self._adopt(sight) or until_waiting):
                return self.running
            if time.monotonic() >= deadline:
                return sight.waiting
            soon = sight.waiting and not sure
            pause = _FIRST_LOOK if soon else min(pause * 1.5, _SLOWEST_LOOK)
        return False

    def interrupt(self) -> bool:
        """End the running command. False if only a new shell will help."""
        self._forget_ended_shells()
        for name, patience in _INTERRUPTS:
            if not self.running:
                break
            self.terminal.signal(name, self.level.pid, ABORT)
            if self.follow(patience):
                self._recover_silent_prompt()
        self._stuck_until(lambda: not self.running, give_up_after=3)
        with self._changed:
            self.status = self.level.status = INTERRUPTED
            self.level.pipe_status = ()
            return not self.running

    def close(self) -> None:
        self.terminal.close()
        self._on_exit(_KILLED)

    def kill(self) -> None:
        """End the shells and the foreground command, sparing background jobs."""
        for level in reversed(self._levels):
            self.terminal.signal("SIGKILL", level.pid, "SIGKILL")
        self.terminal.kill_shell()
        self._wait(lambda: self.ended, 10)
        self._on_exit(_KILLED)

    def _offer(self, command: str) -> bool:
        """False if nothing answers. Otherwise the command has started, or may be offered again."""
        level, markers = self.level, self._markers
        if not level.looping:
            self._type_at_prompt(self._script.resume(level), level)
            if not level.bash:  # sh prompts after every stray line, so one marker tells nothing
                self._stuck_until(lambda: level.looping or self.level is not level, _GIVE_UP_AFTER)
            return self._answered(markers)

        def settled() -> bool:
            # Another shell, or this one's prompt, throws the frame away.
            return self.taken or self.ended or self.level is not level or not level.looping

        self.terminal.submit(self._script.frame(command, level, not self._quick), level.tty)
        self._quick = False
        self.terminal.read_until(lambda: settled() and not self.running, _FIRST_LOOK)
        if self._wait(settled, _FIRST_LOOK):  # a quick command wakes us once, at its end
            self._quick = self.taken and not self.running and level.looping
            return True
        self._awaits_start = True
        return self._stuck_until(settled, _GIVE_UP_AFTER)

    def _forget_ended_shells(self) -> None:
        """After `bash; sleep 9` and `exit`, no marker has yet told that the outer shell runs."""
        ended = [level for level in self._levels[1:] if not self.terminal.identify(level.pid)]
        with self._changed:
            self._levels = [level for level in self._levels if level not in ended]

    def _recover_silent_prompt(self) -> None:
        """A command that took PROMPT_COMMAND away leaves the shell at its prompt without a word."""
        shell = self.terminal.look().shell
        if self.running and shell and shell[1] == self.level.identity:
            self.terminal.write(b":\n")  # for a trap that is still pending to throw away
            self.follow(_GIVE_UP_AFTER / 20)
            if self.running:
                self._start_loop(self.level)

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
            self.running, self.entered_shell, self.status = False, True, 0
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
            self._at_prompt, self._typed_at_prompt = bytearray(), data.decode()
        self.terminal.submit(data, level.tty)

    def _leave_prompt(self) -> None:
        """Line editing prints blank lines, escapes and our own typing; the rest is a job's."""
        printed, self._at_prompt = bytes(self._at_prompt or b""), None
        for line in printed.splitlines(keepends=True):
            text = clean(line).strip()
            if text.isalnum() or text not in self._typed_at_prompt:
                self._listener.output(line, late=True)

    def _answered(self, markers: int) -> bool:
        self._stuck_until(lambda: self._markers > markers or self.ended, _GIVE_UP_AFTER)
        with self._changed:
            self._leave_prompt()
        return self._markers > markers

    def _stuck_until(self, condition: Callable[[], bool], give_up_after: float) -> bool:
        """Wait on a slow shell for long, since the machine may be busy, but not on an idle one."""
        deadline, idle_looks = time.monotonic() + give_up_after, 0
        while not self._wait(condition, _SLOWEST_LOOK):
            idle_looks = 0 if self.terminal.look().busy else idle_looks + 1
            if idle_looks > _STUCK_AFTER_LOOKS or time.monotonic() > deadline:
                return self._wait(condition, 0)
        return True

    def _wait(self, condition: Callable[[], bool], timeout: float) -> bool:
        with self._changed:
            return self._changed.wait_for(condition, timeout)

    def _on_output(self, data: bytes) -> None:
        with self._changed:
            markers = self._markers
            self._scanner.feed(data)
            if self._markers != markers and (self._awaits_start or not self.running):
                self._changed.notify_all()

    def _on_exit(self, code: int | None) -> None:
        with self._changed:
            if not self.ended:
                self.running, self.ended, self.exit_code = False, True, code
            self._changed.notify_all()

    def _on_text(self, data: bytes) -> None:
        self._received += len(data)
        if self._at_prompt is not None and len(self._at_prompt) < 16384:
            self._at_prompt += data
        else:
            self._leave_prompt()
            self._listener.output(data, late=not self.running)

    def _on_marker(self, body: bytes) -> bool:
        if body.startswith(b"X"):
            self.cwd = _directory(body[1:]) or self.cwd
            return True
        if body == b"S" and not self.taken and not self.ended:
            self.taken = self.running = True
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
            self.status = level.status = int(match[2])
            level.pipe_status = tuple(map(int, match[4].split())) if level.looping else ()
            level.flags = match[3].translate(None, _OTHER_FLAGS).decode()
        if level.looping:
            level.flags = level.flags.replace("D", "") + "D" * (b"D" in match[3])
            self.cwd = _directory(match[5]) or self.cwd
        self.running = False


def _directory(printed: bytes) -> str:
    return printed.replace(b"\r\n", b"\n").decode(errors="surrogateescape")
