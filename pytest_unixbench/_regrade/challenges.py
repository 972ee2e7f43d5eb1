"""Find today's version of a run's challenges.

A `validate.py` runs on this machine, so a run folder from a stranger must not get to choose one.
"""

import unicodedata
from pathlib import Path

from pytest_unixbench._data.challenge import Challenge
from pytest_unixbench._data.errors import UsageError
from pytest_unixbench._data.run import RunInfo
from pytest_unixbench._formats.folder import read_challenge
from pytest_unixbench._formats.layout import own_challenges

DEFAULT = Path("challenges")


def find_challenges(info: RunInfo, run: Path, root: Path | None) -> dict[str, Challenge]:
    """By name, below `root` or `DEFAULT`. The paths in `run.json` are never opened."""
    if info.challenges and all(each.format != "unixbench" for each in info.challenges.values()):
        raise UsageError("this run has only tasks of other formats, which cannot be regraded")
    if root is None and DEFAULT.resolve().is_relative_to(run.resolve()):
        raise UsageError("run this from outside the run folder, or add --challenges=PATH")
    folder = (root or DEFAULT).absolute()
    found: dict[str, Challenge] = {}
    for path in own_challenges(folder, run.resolve()):
        if unicodedata.normalize("NFC", path.name) in info.challenges:
            challenge = read_challenge(path)
            if (other := found.setdefault(challenge.name, challenge)) is not challenge:
                raise UsageError(f"{other.folder} and {path} have the same name; rename one")
    if not found:
        recorded = next((f" (it was made with {c.path})" for c in info.challenges.values()), "")
        raise UsageError(
            f"none of the run's challenges is in {folder}{recorded}. Name their folder with "
            "--challenges=PATH, if you trust it: a validate.py runs on this machine."
        )
    return found
