"""A private folder through which the processes of one pytest run pass each other messages."""

import contextlib
import fcntl
import os
import shutil
import tempfile
import time
from pathlib import Path

_PREFIX, _RANDOM_BYTES = "unixbench-exchange-", 12
_OWNED = "owned"
_OWNED_WITHIN_SECONDS = 3600


class Exchange:
    """The folder is made on first use, so a pytest run without challenges leaves no trace."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or Path(tempfile.gettempdir(), _PREFIX + os.urandom(_RANDOM_BYTES).hex())
        self._lock: int | None = None

    def own(self) -> None:
        """Keep `sweep` away for as long as this process lives."""
        self.path.mkdir(mode=0o700, exist_ok=True)
        self._lock = os.open(self.path, os.O_RDONLY)
        fcntl.flock(self._lock, fcntl.LOCK_EX)
        (self.path / _OWNED).touch()

    def write(self, name: str, text: str) -> None:
        self.path.mkdir(mode=0o700, exist_ok=True)
        draft = self.path / f"{name}.{os.getpid()}"
        draft.write_text(text)
        draft.replace(self.path / name)

    def read(self, name: str) -> str | None:
        path = self.path / name
        return path.read_text() if path.exists() else None

    def remove(self) -> None:
        shutil.rmtree(self.path, ignore_errors=True)
        if self._lock is not None:
            os.close(self._lock)
            self._lock = None


def sweep() -> list[str]:
    """Remove the folders of this user's dead runs, and name them."""
    removed = []
    for path in Path(tempfile.gettempdir()).glob(_PREFIX + "[0-9a-f]" * 2 * _RANDOM_BYTES):
        with contextlib.suppress(OSError), contextlib.ExitStack() as held:
            lock = os.open(path, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
            held.callback(os.close, lock)
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            status = os.fstat(lock)
            # A worker makes the folder a moment before the controller comes to own it.
            old = status.st_mtime < time.time() - _OWNED_WITHIN_SECONDS
            if status.st_uid == os.getuid() and (old or (path / _OWNED).exists()):
                shutil.rmtree(path)
                removed.append(f"folder {path}")
    return removed
