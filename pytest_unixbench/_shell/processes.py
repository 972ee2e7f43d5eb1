"""What Linux says of processes. Elsewhere nothing is found.

This file also runs inside sandboxes (see `_sandboxes/warden`), so it keeps to the standard library.
"""

from __future__ import annotations

import ctypes
import os
import struct
import time

from pytest_unixbench._shell.light import signal, suppress

_FORKED_WITHOUT_EXEC = 0x40
_POLLIN = 1
_SYSTEM_CALL, _PIDFD_GETFD = ctypes.CDLL(None).syscall, 438
_TICKS = os.sysconf("SC_CLK_TCK")
_ARM_CALLS = {63: "read", 65: "read", 72: "select", 73: "ppoll", 22: "epoll", 441: "epoll"}
_X86_CALLS = {0: "read", 19: "read", 23: "select", 270: "select", 7: "poll", 271: "ppoll"}
_X86_CALLS |= {232: "epoll", 281: "epoll", 441: "epoll"}
_WAITING_CALLS = _X86_CALLS if os.uname().machine == "x86_64" else _ARM_CALLS


def read_proc(path: str) -> bytes:
    try:
        descriptor = os.open(f"/proc/{path}", os.O_RDONLY)  # `open` takes twice as long
        try:
            data = b""
            while piece := os.read(descriptor, 65536):
                data += piece
            return data
        finally:
            os.close(descriptor)
    except OSError:
        return b""


def list_proc(path: str) -> list[str]:
    try:
        return os.listdir(f"/proc/{path}")
    except OSError:
        return []


def link_proc(path: str) -> str:
    try:
        return os.readlink(f"/proc/{path}")
    except OSError:
        return ""


def kill(pid: int, number: int) -> bool:
    try:
        os.kill(pid, number)
    except OSError:
        return False
    return True


def make_blocking(pid: int, descriptor: int) -> None:
    """Undo O_NONBLOCK on another process's open file, where the system lets us."""
    words = read_proc(f"{pid}/fdinfo/{descriptor}").split()
    if words and int(words[3], 8) & os.O_NONBLOCK:
        with suppress(OSError, AttributeError):
            process = os.pidfd_open(pid)
            file = _SYSTEM_CALL(_PIDFD_GETFD, process, descriptor, 0)
            os.close(process)
            try:
                os.set_blocking(file, True)
            finally:
                os.close(file)


class Process:
    def __init__(self, pid: int, stat: bytes) -> None:
        name, _, rest = stat.partition(b"(")[2].rpartition(b")")
        fields = rest.split()
        self.pid = pid
        self.name = name.decode(errors="replace")
        self.state = fields[0].decode()
        self.parent, self.group, self.session, self.tty, self.foreground = map(int, fields[1:6])
        self.is_subshell = bool(int(fields[6]) & _FORKED_WITHOUT_EXEC)
        self.processor_seconds = (int(fields[11]) + int(fields[12])) / _TICKS
        self.started = int(fields[19])
        self._caught = int(fields[31])
        self.controls_jobs = bool((int(fields[30]) | self._caught) >> (signal.SIGTTOU - 1) & 1)
        # Addresses are random for each program, so this tells `exec bash` from the bash before it.
        self.identity = f"{pid}:{int(fields[25])}"

    def catches(self, number: int) -> bool:
        return bool(self._caught >> (number - 1) & 1)

    def arguments(self) -> list[str]:
        return read_proc(f"{self.pid}/cmdline").decode(errors="replace").split("\0")[:-1]

    def reads_terminal(self, path: str) -> str | None:
        """Whether it is blocked on this terminal: in a "read", or a "poll" or "timed poll"."""
        for thread in list_proc(f"{self.pid}/task")[:64]:
            call = read_proc(f"{self.pid}/task/{thread}/syscall").split()
            kind = _WAITING_CALLS.get(int(call[0])) if len(call) > 6 else None
            if kind:
                descriptors, timed = self._awaited(kind, [int(word, 16) for word in call[1:7]])
                if any(self.file(number) in ("/dev/tty", path) for number in descriptors):
                    return "read" if kind == "read" else "timed poll" if timed else "poll"
        return None

    def file(self, descriptor: int) -> str:
        return link_proc(f"{self.pid}/fd/{descriptor}")

    def _awaited(self, kind: str, arguments: list[int]) -> tuple[list[int], bool]:
        if kind == "read":
            return arguments[:1], False
        if kind == "select":
            count = min(arguments[0] & 0xFFFFFFFF, 1024)
            bits = int.from_bytes(self._memory(arguments[1], (count + 7) // 8), "little")
            return [fd for fd in range(count) if bits >> fd & 1], arguments[4] != 0
        if kind == "epoll":
            lines = map(bytes.split, read_proc(f"{self.pid}/fdinfo/{arguments[0]}").splitlines())
            found = [int(w[1]) for w in lines if w[:1] == [b"tfd:"] and int(w[3], 16) & _POLLIN]
            return found, not arguments[3] >> 31
        table = self._memory(arguments[0], 8 * min(arguments[1], 256))
        rows = struct.iter_unpack("ihh", table[: len(table) // 8 * 8])
        timed = arguments[2] != 0 if kind == "ppoll" else not arguments[2] >> 31
        return [fd for fd, events, _ in rows if events & _POLLIN], timed

    def _memory(self, address: int, size: int) -> bytes:
        try:
            with open(f"/proc/{self.pid}/mem", "rb", buffering=0) as memory:
                return os.pread(memory.fileno(), size, address)
        except (OSError, OverflowError):
            return b""

    @property
    def in_foreground(self) -> bool:
        return bool(self.tty) and self.group == self.foreground

    @property
    def tty_path(self) -> str:
        return f"/dev/pts/{os.minor(self.tty)}"


def find_process(pid: int) -> list[Process]:
    """A list of one, or an empty one."""
    stat = read_proc(f"{pid}/stat")
    return [Process(pid, stat)] if stat else []


def all_processes() -> list[Process]:
    return [p for name in list_proc("") if name.isdigit() for p in find_process(int(name))]


def ticks_now() -> int:
    """The time on the clock of `Process.started`."""
    clock = getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC)
    return int(time.clock_gettime(clock) * _TICKS)


def with_descendants(roots: list[Process], processes: list[Process]) -> list[Process]:
    """Parents come before their children."""
    children: dict[int, list[Process]] = {}
    for process in processes:
        children.setdefault(process.parent, []).append(process)
    family = list(roots)
    seen = {process.pid for process in family}
    for process in family:
        family += [child for child in children.get(process.pid, []) if child.pid not in seen]
    return family
