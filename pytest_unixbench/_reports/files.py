"""Write a report so that nobody ever opens half of one."""

import uuid
from collections.abc import Iterable
from pathlib import Path


def write_atomically(path: Path, pieces: Iterable[str]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    # Renaming over /dev/stdout or a pipe would replace it instead of writing to it.
    in_place = path.is_char_device() or path.is_fifo()
    draft = path if in_place else path.parent / f".{uuid.uuid4().hex}.tmp"
    try:
        with draft.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file:
            file.writelines(pieces)
        if not in_place:
            draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        if not in_place:
            draft.unlink(missing_ok=True)
