"""Compare two instances of one seed, apart from times and what running programs keep."""

import bz2
import gzip
import io
import lzma
import re
import tarfile
import zipfile
import zlib
from dataclasses import replace

from pytest_unixbench._audit.material import VOLATILE, repository
from pytest_unixbench._audit.state import Files, is_outside
from pytest_unixbench._data.challenge import Challenge, matches
from pytest_unixbench._data.snapshot import Entry

_SYSTEM_STATE = ["/proc", "/dev", "/run", "/var/run", "/var/log", "/var/lib", "/var/cache", "*.log"]
_SYSTEM_STATE += ["/etc/*shadow*", "/etc/host*", "/etc/resolv.conf", "/etc/mtab", "/.dockerenv"]
_SYSTEM_STATE += ["/etc/ssh/ssh_host_*", "/tmp/tmp*", "/tmp/.s.*", "/var/spool/cron"]
# The folders themselves, which it changes so near the start that they may or may not look new.
_TOUCHED_BY_DOCKER = ("/", "/etc", "/sys")
# The index holds inodes and times; which objects there are follows from the references.
_GIT_STATE = re.compile(r"/(index|logs|objects|gc\.log)(/|$)")
_MOST_UNPACKED = 16 * 2**20
_BROKEN_ARCHIVE = (tarfile.TarError, zipfile.BadZipFile, lzma.LZMAError, zlib.error)
_DECOMPRESSORS = {b"\x1f\x8b": gzip.open, b"BZh": bz2.open, b"\xfd7zXZ": lzma.open}


def differences(challenge: Challenge, first: Files, second: Files) -> list[str]:
    return [
        path
        for path in sorted({*first, *second})
        if first.get(path) != second.get(path) and not _may_differ(challenge, path)
        if _timeless(first.get(path)) != _timeless(second.get(path))
    ]


def _may_differ(challenge: Challenge, path: str) -> bool:
    if path in _TOUCHED_BY_DOCKER:
        return True
    if (folder := repository(path)) and _GIT_STATE.search(path.removeprefix(folder)):
        return True
    return matches(
        path, VOLATILE + challenge.metadata.immaterial + _SYSTEM_STATE * is_outside(path)
    )


def _timeless(entry: Entry | None) -> object:
    return entry and (replace(entry, content=b""), _unpacked(entry.content, depth=3))


def _unpacked(data: bytes, depth: int) -> object:
    """An archive's members without their times. It is read in memory, and only up to a limit."""
    if not depth:
        return hash(data)
    try:
        for magic, decompress in _DECOMPRESSORS.items():
            if data.startswith(magic):
                with decompress(io.BytesIO(data)) as file:  # type: ignore[operator]
                    return _unpacked(file.read(_MOST_UNPACKED), depth - 1)
        if data[257:262] == b"ustar":
            return _tar_members(data, depth)
        if data.startswith(b"PK\3\4"):
            return _zip_members(data)
    except (OSError, EOFError, ValueError, RuntimeError, *_BROKEN_ARCHIVE):
        pass  # a damaged archive may be the very subject of the challenge
    return hash(data)


def _tar_members(data: bytes, depth: int) -> object:
    with tarfile.open(fileobj=io.BytesIO(data), mode="r:") as archive:
        return {
            (m.name, m.type, m.mode, m.uid, m.gid, m.linkname): _unpacked(
                data[m.offset_data : m.offset_data + m.size], depth - 1
            )
            for m in archive
        }


def _zip_members(data: bytes) -> object:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {m.filename: (m.external_attr, m.file_size, m.CRC) for m in archive.infolist()}
