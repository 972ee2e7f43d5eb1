"""Read files and folders of a challenge into memory."""

import hashlib
import os
import stat
import unicodedata
from pathlib import Path

from pytest_unixbench._data.errors import ChallengeError
from pytest_unixbench._data.snapshot import MAX_BYTES, MAX_ENTRIES, Entry
from pytest_unixbench._data.text import well_formed


def clean_name(name: str) -> str:
    return unicodedata.normalize("NFC", well_formed(name))  # macOS stores accents apart


def read_tree(root: Path) -> dict[str, Entry]:
    """Of modes only the run bit counts, as in git: the rest depends on who checked it out."""
    entries: dict[str, Entry] = {}
    folders, size = [root], 0
    for folder in folders:
        for path in sorted(folder.iterdir()):
            name, status = path.relative_to(root).as_posix(), path.lstat()
            size += status.st_size
            if size > MAX_BYTES or len(entries) >= MAX_ENTRIES:
                limits = f"{MAX_BYTES >> 20} MB and {MAX_ENTRIES:,} files"
                raise ChallengeError(f"{root}: past the limits of {limits}")
            if stat.S_ISLNK(status.st_mode):
                entries[name] = Entry("link", target=os.readlink(path), mode=0o777)
            elif stat.S_ISDIR(status.st_mode):
                entries[name] = Entry("directory", mode=0o755)
                folders.append(path)
            elif not stat.S_ISREG(status.st_mode):
                raise ChallengeError(f"{path}: not a file, folder or link; make it in the set-up")
            elif path.name != ".gitkeep":
                mode = 0o755 if status.st_mode & stat.S_IXUSR else 0o644
                entries[name] = Entry("file", path.read_bytes(), mode=mode)
    return entries


def read_inside(folder: Path, name: str | Path) -> dict[str, Entry]:
    """A file or a tree, with itself as "". A stranger's link must not fetch this machine's."""
    path = inside(folder, name)
    if path.is_dir():
        return {"": Entry("directory", mode=0o755), **read_tree(path)}
    if not path.is_file() or path.stat().st_size > MAX_BYTES:
        raise ChallengeError(f"{folder / name}: not a file of at most {MAX_BYTES >> 20} MB")
    mode = 0o755 if path.stat().st_mode & stat.S_IXUSR else 0o644
    return {"": Entry("file", path.read_bytes(), mode=mode)}


def inside(folder: Path, name: str | Path) -> Path:
    path = Path(os.path.realpath(folder / name))
    if not path.is_relative_to(folder.resolve()):
        raise ChallengeError(f"{folder / name}: it leads out of {folder}")
    return path


def digest_of(folder: Path) -> str:
    """Of all that is in it, which may be too large to hold."""
    digest = hashlib.sha256()
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(set(folders) - {"__pycache__"})
        for path in (Path(parent, name) for name in sorted(folders + files)):
            mode = path.lstat().st_mode
            target = os.readlink(path) if stat.S_ISLNK(mode) else ""
            facts = path.relative_to(folder).as_posix(), target, mode & stat.S_IXUSR
            digest.update(ascii(facts).encode())
            if stat.S_ISREG(mode):
                with path.open("rb") as file:
                    digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()
