"""Work a pseudo-terminal from its master side: type, reset modes, look at and signal programs.

This file also runs inside sandboxes (see `_sandboxes/warden`), so it keeps to the standard library.
"""

from __future__ import annotations

import os
import select
import termios
import time

from pytest_unixbench._shell.light import signal
from pytest_unixbench._shell.processes import (
    Process,
    all_processes,
    find_process,
    kill,
    make_blocking,
    read_proc,
    ticks_now,
    with_descendants,
)

_SHELLS = ("bash", "sh", "dash", "ash")
_BASH_TERMINAL = 255
_TRAP_WORK, _TRAP_PATIENCE = 0.025, 2.0
_RELAYS = ("sudo", "su", "runuser", "script")
"""These pass keys on to a terminal of their own. A debugger also owns one, but does not."""
_LINE_ENDS, _LONGEST_PIECE = bytes.maketrans(b"\r\x04", b"\n\n"), 4000


class Control:
    def __init__(self, master: int, pid: int, modes: list[object]) -> None:
        self.master = master
        self.pid = pid
        self.unwritten = bytearray()
        self._modes = modes
        self._command_began = 0
        self._shell_began = sum(process.started for process in find_process(pid))
        os.set_blocking(master, False)

    def write(self, data: bytes = b"") -> None:
        """Never blocks: call it again once the terminal has room for `unwritten`."""
        self.unwritten += self._in_pieces(data) if len(data) > _LONGEST_PIECE else data
        self._flush()

    def _in_pieces(self, data: bytes) -> bytes:
        """A terminal that reads by line cuts it at 4,095 bytes. Ctrl-D hands over a part."""
        try:
            modes = termios.tcgetattr(self.master)
        except termios.error:
            return data
        joint: bytes = modes[6][termios.VEOF] if modes[3] & termios.ICANON else b""
        pieces, start, taken = [], 0, 0
        for line in data.translate(_LINE_ENDS).split(b"\n"):
            for cut in range(start + _LONGEST_PIECE, start + len(line), _LONGEST_PIECE):
                pieces.append(data[taken:cut])
                taken = cut
            start += len(line) + 1
        return joint.join([*pieces, data[taken:]])

    def _flush(self) -> None:
        try:
            while self.unwritten:
                del self.unwritten[: os.write(self.master, self.unwritten[:4096])]
        except BlockingIOError:
            pass
        except OSError:
            self.unwritten.clear()

    def submit(self, data: bytes, tty: str) -> None:
        """Type for the shell itself, on `tty` if it sits behind a relay such as sudo."""
        self.unwritten[:] = data
        self._command_began = ticks_now()
        make_blocking(self.pid, _BASH_TERMINAL)  # or `cat` fails after a careless program
        try:
            descriptor = _open_terminal(tty) if tty else self.master
            try:
                termios.tcsetattr(descriptor, termios.TCSANOW, self._modes)  # type: ignore[arg-type]
            finally:
                if tty:
                    os.close(descriptor)
        except (OSError, termios.error):
            pass
        self._flush()

    def look(self) -> dict[str, object]:
        """The fields of a `Sight`."""
        family = self._family()
        if not family or any(p.state in "RD" and p.in_foreground for p in family):
            return {"busy": True}
        for process, tty in reversed(_foreground(family)):
            if not self.unwritten and _awaits_typing(process, tty):
                sight: dict[str, object] = {"waiting": True}
                if _is_interactive_shell(process):
                    relayed = "" if process.tty == family[0].tty else tty
                    sight["shell"] = [process.pid, process.identity, process.name, relayed]
                return sight
        return {}

    def identify(self, pid: int) -> str:
        return next((p.identity for p in self._family() if p.pid == pid), "")

    def signal(self, number: int, shell: int, abort: int) -> None:
        """Signal the command that `shell` runs, having sent `abort` to the shell itself."""
        self.unwritten.clear()
        family = self._family()
        owner = next((p for p in family if p.pid == shell), None)
        try:
            group = owner.foreground if owner else os.tcgetpgrp(self.master)
        except OSError:
            return
        if owner:
            _drop_typing(owner.tty_path)
        before = next(iter(find_process(shell)), None)
        kill(shell, abort)
        kill(shell, signal.SIGCONT)
        if group <= 0:
            return
        shell_has_terminal = group == (owner.group if owner else shell)
        if not shell_has_terminal:
            if not kill(-group, number):
                self.write(b"\x03")  # not ours to signal, as under sudo, but the terminal may
            job = [p for p in family if p.group == group]
            # A program behind a relay has a terminal and a group of its own.
            relayed = [p for p in with_descendants(job, family) if p.tty and p.tty != job[0].tty]
            targets = [p.pid for p in relayed if p.in_foreground]
        else:
            # The shell's own group: substitutions, also those that earlier commands left running.
            began = self._command_began
            own = [p for p in family if p.group == group and p.started >= began]
            targets = [p.pid for p in own if p.pid != shell]
        for pid in targets:
            kill(pid, number)
        # Bash runs a trap between commands, but takes SIGINT anywhere, and may not survive it.
        if shell_has_terminal and number == signal.SIGINT and not _runs_trap(before, abort):
            kill(shell, number)

    def kill_all(self, tag: str) -> None:
        """End all that the shell started. A daemon has left its family, but still has `tag`."""
        deadline = time.monotonic() + 2
        while time.monotonic() < deadline:
            young = [p for p in all_processes() if p.started >= self._shell_began]
            reused = any(p.pid == self.pid and p.started > self._shell_began for p in young)
            ours = [
                p
                for p in young
                if (p.session == self.pid and not reused)
                or tag.encode() in read_proc(f"{p.pid}/environ")
            ]
            alive = [p for p in with_descendants(ours, young) if p.state != "Z"]
            if not sum(kill(p.pid, signal.SIGKILL) for p in alive):
                return
            time.sleep(0.001)

    def _family(self) -> list[Process]:
        """The first shell, then all that it started, orphans included."""
        processes = all_processes()
        session = sorted(
            (p for p in processes if p.session == self.pid), key=lambda p: p.pid != self.pid
        )
        return [p for p in with_descendants(session, processes) if p.state != "Z"]


def quiet_modes(terminal: int) -> list[object]:
    """The modes that each command starts with, given a new terminal."""
    modes = termios.tcgetattr(terminal)
    modes[0] &= ~termios.IXON  # Ctrl-S would freeze the terminal
    modes[3] &= ~termios.ECHO
    modes[3] |= termios.NOFLSH  # Ctrl-C would throw away unread output, markers included
    return modes


def _open_terminal(path: str) -> int:
    return os.open(path, os.O_RDWR | os.O_NOCTTY | os.O_NONBLOCK)


def _drop_typing(path: str) -> None:
    try:
        with open(_open_terminal(path), "rb", buffering=0) as terminal:
            termios.tcflush(terminal, termios.TCIFLUSH)
    except (OSError, termios.error):
        pass


def _runs_trap(shell: Process | None, number: int) -> bool:
    """Give a busy shell a moment for its trap to remove itself. `shell` is from before the signal.

    The moment is processor time, so a crowded machine does not shorten it.
    """
    if shell is None or not shell.catches(number):
        return False
    now, deadline = shell, time.monotonic() + _TRAP_PATIENCE
    while now.catches(number):
        worked = now.processor_seconds - shell.processor_seconds
        if now.state not in "RD" or worked > _TRAP_WORK or time.monotonic() > deadline:
            return False
        time.sleep(0.001)
        if not (found := find_process(shell.pid)):
            break
        now = found[0]
    return True


def _foreground(family: list[Process]) -> list[tuple[Process, str]]:
    """What could get a key press, each with the terminal that it would read it from."""
    found: list[tuple[Process, str]] = []
    job = [p for p in family if p.tty == family[0].tty and p.in_foreground]
    while job:
        tty, relays = job[0].tty_path, [p for p in job if p.name in _RELAYS]
        below = with_descendants(relays, family)
        found += [(p, tty) for p in job + [p for p in below if not p.tty]]  # `su -c` detaches
        inner = [p for p in below if p.tty != job[0].tty and p.in_foreground]
        job = [p for p in inner if p.tty == inner[0].tty]
    return found


def _awaits_typing(process: Process, tty: str) -> bool:
    how = process.reads_terminal(tty)
    # A relay polls the terminal all the time. It reads it only to ask for a password.
    if how is None or (process.name in _RELAYS and how != "read"):
        return False
    try:
        with open(_open_terminal(tty), "rb", buffering=0) as terminal:
            unread = select.poll()
            unread.register(terminal, select.POLLIN)
            by_line = termios.tcgetattr(terminal)[3] & termios.ICANON
            # `read -t 1` goes on by itself; top and vim also wait with a timeout, but key by key.
            return not unread.poll(0) and not (how == "timed poll" and by_line)
    except (OSError, termios.error):
        return how != "timed poll"


def _is_interactive_shell(process: Process) -> bool:
    if process.name not in _SHELLS or process.is_subshell:
        return False
    if not process.controls_jobs or process.file(0) not in ("/dev/tty", process.tty_path):
        return False  # `curl | sh` is asking a question
    arguments = process.arguments()[1:]
    for option in ("--rcfile", "--init-file", "-o", "-O", "+o", "+O"):
        while option in arguments:
            del arguments[arguments.index(option) : arguments.index(option) + 2]
    return all(word.startswith(("-", "+")) for word in arguments)  # no script, no text for -c
