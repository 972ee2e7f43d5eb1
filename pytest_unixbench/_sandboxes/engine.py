"""What an engine must do. To add one, write these two classes and name it in `engines.py`."""

import os
import socket
from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from pytest_unixbench._data.errors import SandboxError
from pytest_unixbench._data.limits import Limits
from pytest_unixbench._sandboxes.images import Image

HOSTNAME = "sandbox"
CAPABILITIES = (
    "AUDIT_WRITE",
    "CHOWN",
    "DAC_OVERRIDE",
    "FOWNER",
    "FSETID",
    "KILL",
    "NET_BIND_SERVICE",
    "SETFCAP",
    "SETGID",
    "SETPCAP",
    "SETUID",
    "SYS_CHROOT",
    "SYS_PTRACE",  # the warden keeps this one from the agent
)
WARDEN_COMMAND = (
    *("python3", "-I", "-S", "-B", "-X", "utf8", "-c"),
    "import os\nb=b''\nwhile b[-1:]!=b'\\0':b+=os.read(0,65536) or os._exit(0)\nexec(b[:-1])",
)

WARDEN_CRASHED = 70

Progress = Callable[[str], None]


class Connection(Protocol):
    """The standard input and output of a sandbox's `WARDEN_COMMAND`."""

    process_limit: int
    """For the warden to apply itself; 0 if the engine does."""

    def read(self, size: int) -> bytes:
        """Up to `size` bytes; none at the end."""

    def write(self, data: bytes) -> None: ...

    def note_alive(self) -> None:
        """It has just answered, so no shortage of memory until now is what ends it."""

    def diagnose(self, silent: bool) -> SandboxError:
        """Why it ended, or fell `silent`: `SandboxWrecked` if the cause lay inside."""

    def end(self) -> None:
        """Remove the sandbox, which ends any `read`."""

    def close(self) -> None:
        """Release descriptors, once nothing reads."""


class Starter(Protocol):
    def unenforced(self) -> list[str]:
        """The fields of `Limits` that this machine cannot apply."""

    def start(self, image: Image, limits: Limits, network: bool) -> Connection: ...


class Engine(Starter, Protocol):
    """Creating one raises `SandboxError`, with the remedy, where it cannot work."""

    name: str
    version: str

    def has(self, image: Image) -> bool:
        """Whether it is built. Raises if it is not, and what would build it is missing."""

    def prepare(self, image: Image, progress: Progress) -> str:
        """Build the image unless it is cached, and return the digest of that build."""

    def sweep(self) -> list[str]:
        """Remove what dead processes left behind, and name it."""


def owner_label() -> str:
    """Names this process. A pid means something only on one machine and in one namespace."""
    namespace = Path("/proc/self/ns/pid")
    inode = namespace.stat().st_ino if namespace.exists() else 0
    return f"{socket.gethostname()}.{inode}.{os.getpid()}"


def owner_is_dead(label: str) -> bool:
    place, _, pid = label.rpartition(".")
    if place != owner_label().rpartition(".")[0] or not pid.isdecimal():
        return False
    try:
        os.kill(int(pid), 0)
        return b") Z " in Path(f"/proc/{pid}/stat").read_bytes()
    except ProcessLookupError:
        return True
    except OSError:
        return False
