"""A tree of files held in memory. Nothing from a sandbox is ever unpacked on the host."""

import errno
import fnmatch
import io
import os
import posixpath
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePosixPath
from stat import S_IFCHR, S_IFDIR, S_IFIFO, S_IFLNK, S_IFREG, S_IFSOCK
from typing import IO, Any, Literal

WORKSPACE = "/workspace"
MAX_ENTRIES = 100_000
MAX_BYTES = 256 * 2**20

Kind = Literal["file", "directory", "link", "fifo", "socket", "device"]
_TYPE_BITS = {
    "file": S_IFREG,
    "directory": S_IFDIR,
    "link": S_IFLNK,
    "fifo": S_IFIFO,
    "socket": S_IFSOCK,
    "device": S_IFCHR,
}


@dataclass(frozen=True, slots=True)
class Entry:
    kind: Kind
    content: bytes = b""
    target: str = ""
    mode: int = 0o644
    uid: int = 0
    gid: int = 0
    owner: str = "root"
    group: str = "root"
    mtime_ns: int | None = field(default=None, compare=False)
    """None means now, when the entry is put into a sandbox."""
    inode: int = field(default=0, compare=False)
    """Equal for hard links to one file; 0 when unknown."""
    links: int = field(default=1, compare=False)


@dataclass(frozen=True, eq=False)
class Snapshot:
    """Entries by path relative to `root`, parents first. The root itself is ""."""

    entries: dict[str, Entry]
    root: str = WORKSPACE
    account: dict[str, Entry] = field(default_factory=dict)
    """What the practice Google account held at the time, if there is one."""

    @cached_property
    def children(self) -> dict[str, list[str]]:
        names: dict[str, list[str]] = {}
        for path in sorted(filter(None, self.entries)):
            parent, _, name = path.rpartition("/")
            names.setdefault(parent, []).append(name)
        return names

    def locate(self, path: str, follow: bool = True) -> str:
        """The entry that an absolute path names. Links are followed inside the snapshot alone."""
        pending, here, hops = path.split("/")[::-1], "/", 0
        while pending:
            part = pending.pop()
            here = posixpath.normpath(posixpath.join(here, part))
            if PurePosixPath(self.root).is_relative_to(here):
                continue
            if not PurePosixPath(here).is_relative_to(self.root):
                raise FileNotFoundError(errno.ENOENT, f"leads outside {self.root}", path)
            entry = self.entries.get(posixpath.relpath(here, self.root))
            if entry is None:
                raise FileNotFoundError(errno.ENOENT, "does not exist", path)
            if entry.kind == "link" and (follow or pending):
                if (hops := hops + 1) > 40:
                    raise OSError(errno.ELOOP, "is a loop of links", path)
                pending += entry.target.split("/")[::-1]
                here = "/" if entry.target.startswith("/") else posixpath.dirname(here)
            elif pending and entry.kind != "directory":
                raise NotADirectoryError(errno.ENOTDIR, f"{here} is not a directory", path)
        if not PurePosixPath(here).is_relative_to(self.root):
            raise FileNotFoundError(errno.ENOENT, f"leads outside {self.root}", path)
        return "" if here == self.root else posixpath.relpath(here, self.root)

    def path(self) -> "SnapshotPath":
        return SnapshotPath(self, PurePosixPath(self.root))


@dataclass(frozen=True)
class SnapshotPath:
    """A read-only `pathlib.Path` into a snapshot.

    It has no `__fspath__` on purpose: `open(path)` would read the host's file of that name.
    """

    _snapshot: Snapshot
    _path: PurePosixPath

    def __truediv__(self, other: str | PurePosixPath) -> "SnapshotPath":
        return SnapshotPath(self._snapshot, self._path / other)

    def __str__(self) -> str:
        return str(self._path)

    def __repr__(self) -> str:
        return f"<{self._path}>"

    def __lt__(self, other: "SnapshotPath") -> bool:
        return self._path < other._path

    def __getattr__(self, name: str) -> Any:
        if name in ("name", "stem", "suffix", "suffixes", "parts", "as_posix", "match"):
            return getattr(self._path, name)
        raise AttributeError(f"a path in a snapshot has no {name!r}", name=name, obj=self)

    @property
    def parent(self) -> "SnapshotPath":
        return SnapshotPath(self._snapshot, self._path.parent)

    @property
    def parents(self) -> tuple["SnapshotPath", ...]:
        return tuple(SnapshotPath(self._snapshot, parent) for parent in self._path.parents)

    def joinpath(self, *parts: str) -> "SnapshotPath":
        return self / PurePosixPath(*parts)

    def with_name(self, name: str) -> "SnapshotPath":
        return SnapshotPath(self._snapshot, self._path.with_name(name))

    def with_suffix(self, suffix: str) -> "SnapshotPath":
        return SnapshotPath(self._snapshot, self._path.with_suffix(suffix))

    def relative_to(self, other: "SnapshotPath | str") -> PurePosixPath:
        return self._path.relative_to(str(other))

    def is_relative_to(self, other: "SnapshotPath | str") -> bool:
        return self._path.is_relative_to(str(other))

    def exists(self, *, follow_symlinks: bool = True) -> bool:
        return self._kind(follow_symlinks) is not None

    def is_file(self, *, follow_symlinks: bool = True) -> bool:
        return self._kind(follow_symlinks) == "file"

    def is_dir(self, *, follow_symlinks: bool = True) -> bool:
        return self._kind(follow_symlinks) == "directory"

    def is_fifo(self) -> bool:
        return self._kind() == "fifo"

    def is_socket(self) -> bool:
        return self._kind() == "socket"

    def is_symlink(self) -> bool:
        return self._kind(follow=False) == "link"

    def readlink(self) -> PurePosixPath:
        return PurePosixPath(self._entry("link", follow=False).target)

    def resolve(self, strict: bool = False) -> "SnapshotPath":
        """What is missing, or outside the snapshot, is named as it is written."""
        try:
            return self._snapshot.path() / self._snapshot.locate(str(self))
        except (FileNotFoundError, NotADirectoryError):
            if strict:
                raise
        if self.parent == self:
            return self
        folder = self.parent.resolve()
        if self.is_symlink():
            return (folder / self.readlink()).resolve()
        return folder.parent if self.name == ".." else folder / self.name

    def read_bytes(self) -> bytes:
        return self._entry("file").content

    def read_text(
        self, encoding: str = "utf-8", errors: str = "strict", newline: str | None = None
    ) -> str:
        return str(self.open("r", encoding, errors, newline).read())

    def open(
        self,
        mode: str = "r",
        encoding: str = "utf-8",
        errors: str = "strict",
        newline: str | None = None,
    ) -> IO[Any]:
        if mode not in ("r", "rt", "rb"):
            raise NotImplementedError("a snapshot is read-only")
        data = io.BytesIO(self.read_bytes())
        return data if mode == "rb" else io.TextIOWrapper(data, encoding, errors, newline)

    def stat(self, *, follow_symlinks: bool = True) -> os.stat_result:
        entry = self._entry(follow=follow_symlinks)
        size, time = len(entry.content or entry.target), entry.mtime_ns or 0
        numbers = (_TYPE_BITS[entry.kind] | entry.mode, entry.inode, 0, entry.links)
        return os.stat_result(
            (*numbers, entry.uid, entry.gid, size, *[time // 10**9] * 3),
            {"st_mtime": time / 1e9, "st_mtime_ns": time},
        )

    def lstat(self) -> os.stat_result:
        return self.stat(follow_symlinks=False)

    def samefile(self, other: "SnapshotPath") -> bool:
        return self._entry().inode == other._entry().inode

    def owner(self) -> str:
        return self._entry().owner

    def group(self) -> str:
        return self._entry().group

    def iterdir(self) -> Iterator["SnapshotPath"]:
        self._entry("directory")
        names = self._snapshot.children.get(self._snapshot.locate(str(self)), [])
        return (self / name for name in names)

    def glob(self, pattern: str) -> Iterator["SnapshotPath"]:
        first, _, rest = pattern.partition("/")
        if not self.is_dir():
            return
        if first in (".", ".."):
            yield from (self / first).glob(rest) if rest else [self / first]
            return
        if pattern.endswith("/"):
            yield from (path for path in self.glob(pattern.rstrip("/")) if path.is_dir())
            return
        if first == "**":
            folders = [self]
            for folder in folders:
                yield from folder.glob(rest) if rest else [folder]
                folders += [p for p in folder.iterdir() if p._kind(follow=False) == "directory"]
            return
        for child in self.iterdir():
            if fnmatch.fnmatchcase(child.name, first):
                yield from child.glob(rest) if rest else [child]

    def rglob(self, pattern: str) -> Iterator["SnapshotPath"]:
        return self.glob(f"**/{pattern}")

    def walk(self) -> Iterator[tuple["SnapshotPath", list[str], list[str]]]:
        pending = [self] if self.is_dir() else []
        while pending:
            folder = pending.pop()
            kinds = {child.name: child._kind(follow=False) for child in folder.iterdir()}
            folders = [name for name, kind in kinds.items() if kind == "directory"]
            yield folder, folders, [name for name, kind in kinds.items() if kind != "directory"]
            pending += [folder / name for name in reversed(folders)]

    def _kind(self, follow: bool = True) -> Kind | None:
        try:
            return self._entry(follow=follow).kind
        except OSError:
            return None

    def _entry(self, kind: Kind | None = None, follow: bool = True) -> Entry:
        entry = self._snapshot.entries[self._snapshot.locate(str(self), follow)]
        if kind and entry.kind != kind:
            code = errno.EISDIR if entry.kind == "directory" else errno.EINVAL
            raise OSError(code, f"is a {entry.kind}, not a {kind}", str(self))
        return entry
