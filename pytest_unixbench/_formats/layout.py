"""Recognise a challenge folder. It is asked of every folder in every pytest run, so it is light."""

import os
from pathlib import Path

METADATA = ("challenge.yaml", "challenge.yml")
PROMPTS = ("prompt.md", "prompt.txt")
VALIDATORS = ("endup", "validate.py", "validate.sh")


def is_challenge(folder: Path, expected: bool) -> bool:
    """Where challenges are `expected`, an incomplete one counts, so that it gets reported.

    Elsewhere it must be unmistakable: other tools have a challenge.yml or a prompt.md too.
    """
    try:
        names = {name.lower() for name in os.listdir(folder)}
    except OSError:
        return False
    metadata, prompt, validator = (not names.isdisjoint(k) for k in (METADATA, PROMPTS, VALIDATORS))
    if expected:
        return metadata or (
            prompt and (validator or not names.isdisjoint(("startup", "solution.sh")))
        )
    return metadata and (prompt or validator)


def metadata_file(folder: Path) -> Path:
    return next(
        (folder / name for name in METADATA if (folder / name).exists()), folder / METADATA[0]
    )


def enclosing_challenge(path: Path, expected: bool) -> Path | None:
    """The outermost, since a challenge's files may themselves look like one."""
    for folder in [*reversed(path.parents), path]:
        if (folder == path or metadata_file(folder).exists()) and is_challenge(folder, expected):
            return folder
    return None
