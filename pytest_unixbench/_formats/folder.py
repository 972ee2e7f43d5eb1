"""Read a challenge folder."""

import difflib
import hashlib
import os
from functools import lru_cache
from pathlib import Path

from pytest_unixbench._data.account import HOW_TO_REACH
from pytest_unixbench._data.challenge import Challenge, Metadata
from pytest_unixbench._data.errors import ChallengeError
from pytest_unixbench._data.snapshot import Entry
from pytest_unixbench._formats.layout import METADATA, PROMPTS, SETUPS, VALIDATORS
from pytest_unixbench._formats.metadata import read_metadata
from pytest_unixbench._formats.text_file import read_text
from pytest_unixbench._formats.trees import clean_name, read_tree
from pytest_unixbench._formats.validator import find_tests

_SHAPES_THE_VERDICT = (*METADATA, *PROMPTS, *VALIDATORS, *SETUPS, "startup", "private")
_LABELS = {"title", "description", "category", "difficulty", "tags", "provenance", "canary"}


def read_challenge(folder: Path) -> Challenge:
    try:
        return _read(folder)
    except OSError as error:
        raise ChallengeError(f"{error.filename or folder}: {error.strerror}") from None


def _read(folder: Path) -> Challenge:
    names = os.listdir(folder)
    _refuse_near_names(folder, names)
    metadata = read_metadata(_the_one(folder, names, METADATA))
    prompt_file = _the_one(folder, names, PROMPTS)
    prompt = read_text(prompt_file).strip()
    if not prompt:
        raise ChallengeError(f"{prompt_file}: the prompt is empty")
    if not any(name in names for name in VALIDATORS):
        raise ChallengeError(f"{folder}: no validator; add endup/, validate.py or validate.sh")
    has_setup = any(name in names for name in SETUPS)
    setup_name = _the_one(folder, names, SETUPS).name if has_setup else SETUPS[0]
    setup, validate_py, validate_sh, solution = (
        read_text(folder / name) if name in names else None
        for name in (setup_name, "validate.py", "validate.sh", "solution.sh")
    )
    tests = {} if validate_py is None else find_tests(validate_py, folder / "validate.py")
    if not metadata.google and any("account" in asked for asked in tests.values()):
        raise ChallengeError(f"{folder / 'validate.py'}: `account` needs `google: true`")
    prompt += HOW_TO_REACH * metadata.google
    if validate_sh is not None and all(line.strip()[:1] in "#" for line in validate_sh.split("\n")):
        raise ChallengeError(
            f"{folder / 'validate.sh'}: it has no command, so it would check nothing"
        )
    startup, endup, private = (
        read_tree(folder / name) if name in names else None
        for name in ("startup", "endup", "private")
    )
    texts = [prompt, setup, validate_py, validate_sh, solution]
    return Challenge(
        name=clean_name(folder.name),
        folder=folder,
        category=metadata.category or clean_name(folder.parent.name),
        prompt=prompt,
        metadata=metadata,
        digest=_digest(metadata, texts, [startup or {}, endup, private or {}]),
        startup=startup or {},
        endup=endup,
        private=private or {},
        setup=setup,
        setup_name=setup_name,
        validate_py=validate_py,
        validate_sh=validate_sh,
        solution=solution,
        alternatives=_read_scripts(folder / "alternatives"),
        wrong=_read_scripts(folder / "wrong"),
    )


def _refuse_near_names(folder: Path, names: list[str]) -> None:
    """A `validator.py` that is passed over would let wrong answers through."""
    absent = [name for name in _SHAPES_THE_VERDICT if name not in names]
    for name in names:
        if name in _SHAPES_THE_VERDICT or name.startswith("."):
            continue
        near = _near_names(name)
        if near and near[0] in absent:
            raise ChallengeError(f"{folder / name}: this would be ignored; did you mean {near[0]}?")


@lru_cache
def _near_names(name: str) -> list[str]:
    return difflib.get_close_matches(name.lower(), _SHAPES_THE_VERDICT, n=1, cutoff=0.82)


def _the_one(folder: Path, names: list[str], choices: tuple[str, ...]) -> Path:
    present = [name for name in choices if name in names]
    if not present:
        raise ChallengeError(f"{folder}: {' or '.join(choices)} is missing")
    if len(present) > 1:
        raise ChallengeError(f"{folder}: it has both {' and '.join(present)}; keep one")
    return folder / present[0]


def _read_scripts(folder: Path) -> dict[str, str]:
    paths = sorted(folder.glob("*.sh")) if os.path.exists(folder) else []
    return {path.name: read_text(path) for path in paths}


def _digest(
    metadata: Metadata, texts: list[str | None], trees: list[dict[str, Entry] | None]
) -> str:
    # Defaults are left out, so that a key added in a later release changes no digest.
    settings = metadata.model_dump_json(exclude={*_LABELS, "immaterial"}, exclude_defaults=True)
    digest = hashlib.sha256(ascii([settings, *texts]).encode())
    for tree in trees:
        digest.update(b"none" if tree is None else b"%d:" % len(tree))
        for name, e in (tree or {}).items():
            digest.update(ascii((name, e.kind, e.mode, e.target, len(e.content))).encode())
            digest.update(e.content)
    return f"sha256:{digest.hexdigest()}"
