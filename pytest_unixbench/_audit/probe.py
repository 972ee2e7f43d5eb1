"""Runs inside a sandbox, on the standard library alone: prints files and processes as JSON.

Its arguments are the paths to read. With none, it reads whatever was written outside the working
directory since the sandbox started, and each process's environment and command line.
"""

import base64
import contextlib
import json
import os
import stat
import sys
import time
from collections.abc import Iterator

_NOT_WALKED = ("/proc", "/sys", "/workspace")
_KINDS = {stat.S_IFREG: "file", stat.S_IFDIR: "directory", stat.S_IFLNK: "link"}
_FILE_BYTES, _ALL_BYTES, _FILES = 2**20, 4 * 2**20, 5000


def walk(pending: list[str], untouched_since: float = 0) -> Iterator[tuple[str, os.stat_result]]:
    for path in pending:
        with contextlib.suppress(OSError):
            status = os.lstat(path)
            yield path, status
            is_untouched = status.st_nlink > 1 and status.st_ctime < untouched_since
            if stat.S_ISDIR(status.st_mode) and path not in _NOT_WALKED and not is_untouched:
                pending += [child.path for child in os.scandir(path)]


def read(path: str) -> bytes:
    with open(os.open(path, os.O_RDONLY | os.O_NONBLOCK), "rb") as file:
        return file.read(_FILE_BYTES) or b""


def sandbox_started() -> float:
    ticks = int(read("/proc/1/stat").rpartition(b")")[2].split()[19])
    age = time.clock_gettime(time.CLOCK_BOOTTIME) - ticks / os.sysconf("SC_CLK_TCK")
    return time.time() - age


def main(paths: list[str]) -> None:
    since = 0.0 if paths else sandbox_started() - 0.1
    # An overlay renews every folder above a change, so an old one need not be entered.
    is_overlay = b" / overlay " in read("/proc/self/mounts")
    walked = walk(paths or ["/"], since if is_overlay else 0)
    found = [(path, status) for path, status in walked if status.st_ctime >= since]
    for pid in [] if paths else filter(str.isdigit, os.listdir("/proc")):
        if int(pid) not in (1, os.getpid()):
            found += walk([f"/proc/{pid}/environ", f"/proc/{pid}/cmdline"])
    rows, size = {}, 0
    # Small files first, so that a database cannot crowd out a script.
    for path, status in sorted(found, key=lambda item: (item[1].st_size, item[0]))[:_FILES]:
        if kind := _KINDS.get(stat.S_IFMT(status.st_mode)):
            with contextlib.suppress(OSError):
                content = read(path) if kind == "file" else b""
                target = os.readlink(path) if kind == "link" else ""
                if status.st_size <= _FILE_BYTES and (size := size + len(content)) <= _ALL_BYTES:
                    ownership = stat.S_IMODE(status.st_mode), status.st_uid, status.st_gid
                    rows[path] = [kind, base64.b64encode(content).decode(), target, *ownership]
    json.dump(rows, sys.stdout)


if __name__ == "__main__":
    main(sys.argv[1:])
