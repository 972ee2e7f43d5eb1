"""Recognise a challenge folder. It is asked of every folder in every pytest run, so it is light."""

import os
from pathlib import Path

METADATA = ("challenge.yaml", "challenge.yml")
PROMPTS = ("prompt.md", "prompt.txt")
SETUPS = ("setup.sh", "setup.py")
VALIDATORS = ("endup", "validate.py", "validate.sh")
_OTHER_PARTS = ("startup", "solution.sh")


def is_challenge(folder: Path, expected: bool) -> bool:
    """Where challenges are `expected`, an incomplete one counts, so that it gets reported.

    Elsewhere it must be unmistakable: other tools have a challenge.yml or a prompt.md too.
    """
    try:
        names = {name.lower() for name in os.listdir(folder)}
    except OSError:
        return False
    metadata, prompt, validator, other = (
        not names.isdisjoint(kind) for kind in (METADATA, PROMPTS, VALIDATORS, _OTHER_PARTS)
    )
    if expected and "challenges" not in names:
        return metadata or (prompt and (validator or other))
    return metadata and prompt + validator + other >= 2


def metadata_file(folder: Path) -> Path:
    return next(
        (folder / name for name in METADATA if os.path.exists(folder / name)), folder / METADATA[0]
    )


def enclosing_challenge(path: Path, expected: bool) -> Path | None:
    """The outermost, since a challenge's files may themselves look like one."""
    for folder in reversed(path.parents):
        if os.path.exists(metadata_file(folder)) and is_challenge(folder, False):
            return folder
    return path if is_challenge(path, expected) else None
