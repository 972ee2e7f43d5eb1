"""Work a pseudo-terminal from its master side: type, reset modes, look at and signal programs.

This file also runs inside sandboxes (see `_sandboxes/warden`), so it keeps to the standard library.
"""

from __future__ import annotations

import os
import select
import termios
import time
from signal import SIGCONT, SIGINT

from pytest_unixbench._shell.processes import Process, all_processes, kill, with_descendants

_SHELLS = ("bash", "sh", "dash", "ash")
_TICKS = os.sysconf("SC_CLK_TCK")


class Control:
    def __init__(self, master: int, pid: int, modes: list[object]) -> None:
        self.master = master
        self.pid = pid
        self.unwritten = bytearray()
        self._modes = modes
        self._command_began = 0
        os.set_blocking(master, False)

    def write(self, data: bytes = b"") -> None:
        """Never blocks: call it again once the terminal has room for `unwritten`."""
        self.unwritten += data
        try:
            while self.unwritten:
                del self.unwritten[: os.write(self.master, self.unwritten[:4096])]
        except BlockingIOError:
            pass
        except OSError:
            self.unwritten.clear()

    def submit(self, data: bytes, tty: str) -> None:
        """Type for the shell itself, on `tty` if it sits behind a relay such as sudo."""
        self.unwritten.clear()
        if hasattr(time, "CLOCK_BOOTTIME"):
            self._command_began = int(time.clock_gettime(time.CLOCK_BOOTTIME) * _TICKS)
        try:
            descriptor = _open_terminal(tty) if tty else self.master
            try:
                termios.tcsetattr(descriptor, termios.TCSANOW, self._modes)  # type: ignore[arg-type]
            finally:
                if tty:
                    os.close(descriptor)
        except (OSError, termios.error):
            pass
        self.write(data)

    def look(self) -> dict[str, object]:
        """The fields of a `Sight`."""
        family = self._family()
        foreground = _foreground(family)
        if not family or self.unwritten:
            return {"busy": True}
        if any(p.state in "RD" for p in family if p.tty and p.group == p.foreground):
            return {"busy": True}
        for process in reversed(foreground):
            how = process.reads_terminal()
            if how and self._awaits_typing(process, how):
                sight: dict[str, object] = {"waiting": True}
                if _is_interactive_shell(process):
                    tty = "" if process.tty == family[0].tty else process.tty_path
                    sight["shell"] = [process.pid, process.identity, process.name, tty]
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
        kill(shell, abort)
        kill(shell, SIGCONT)
        if group <= 0:
            return
        if group != (owner.group if owner else shell):
            if not kill(-group, number):
                self.write(b"\x03")  # not ours to signal, as under sudo, but the terminal may
            job = [p for p in family if p.group == group]
            # A program behind a relay has a terminal and a group of its own.
            relayed = [p for p in with_descendants(job, family) if p.tty and p.tty != job[0].tty]
            targets = [p.pid for p in relayed if p.group == p.foreground]
        else:
            # The shell's own group: substitutions, also those that earlier commands left running.
            began = self._command_began
            own = [p for p in family if p.group == group and p.started >= began]
            targets = [p.pid for p in own if p.pid != shell] + [shell] * (number == SIGINT)
        for pid in targets:
            kill(pid, number)

    def _family(self) -> list[Process]:
        """The first shell, then all that it started, orphans included."""
        processes = all_processes()
        session = sorted(
            (p for p in processes if p.session == self.pid), key=lambda p: p.pid != self.pid
        )
        return [p for p in with_descendants(session, processes) if p.state != "Z"]

    def _awaits_typing(self, reader: Process, how: str) -> bool:
        try:
            terminal = _open_terminal(reader.tty_path)
        except OSError:
            return how == "forever"
        try:
            unread = select.poll()
            unread.register(terminal, select.POLLIN)
            by_line = termios.tcgetattr(terminal)[3] & termios.ICANON
            # `read -t 1` goes on by itself; top and vim also wait with a timeout, but key by key.
            return not unread.poll(0) and (how == "forever" or not by_line)
        except termios.error:
            return False
        finally:
            os.close(terminal)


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


def _foreground(family: list[Process]) -> list[Process]:
    """What would get a key press. sudo and script pass keys on to a terminal of their own."""
    job = [p for p in family if p.tty == family[0].tty and p.group == p.foreground]
    while job:
        below = with_descendants(job, family)[len(job) :]
        inner = [p for p in below if p.tty and p.tty != job[0].tty and p.group == p.foreground]
        # A debugger or expect also owns a terminal, but does not pass keys on to it.
        if not inner or not any(p.name in ("sudo", "su", "runuser", "script") for p in job):
            break
        job = [p for p in inner if p.tty == inner[0].tty]
    return job


def _is_interactive_shell(process: Process) -> bool:
    if process.name not in _SHELLS or process.is_subshell:
        return False
    arguments = process.arguments()[1:]
    for option in ("--rcfile", "--init-file", "-o", "-O"):
        while option in arguments:
            del arguments[arguments.index(option) : arguments.index(option) + 2]
    return all(word.startswith("-") for word in arguments)  # no script, and no text for -c
