"""`unixbench export --harbor`: our challenges, for other harnesses."""

import argparse
import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from pytest_unixbench._data.challenge import Challenge
from pytest_unixbench._data.errors import UsageError
from pytest_unixbench._export.harbor import export
from pytest_unixbench._formats.folder import read_challenge
from pytest_unixbench._formats.layout import own_challenges


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--harbor", action="store_true", required=True, help="as Harbor tasks")
    parser.add_argument(
        "paths", metavar="PATH", type=Path, nargs="*", help="challenges (default: challenges/)"
    )
    parser.add_argument("--seed", type=int, default=0, help="which instance (default 0)")
    parser.add_argument(
        "--out",
        metavar="DIR",
        type=Path,
        default=Path("harbor-tasks"),
        help="(default: %(default)s)",
    )


def run(arguments: argparse.Namespace) -> int:
    found = list(_find(arguments.paths or [Path("challenges")]))
    challenges = [challenge for challenge in found if not _needs(challenge)]
    lacking = " or ".join(sorted(set(filter(None, map(_needs, found)))))
    if not challenges:
        raise UsageError(f"these challenges need {lacking}, which Harbor does not have")
    if len(challenges) < len(found):
        print(
            f"Left out: {len(found) - len(challenges)} with {lacking}, which Harbor does not have"
        )
    out, names = arguments.out, [challenge.name for challenge in challenges]
    for name in names:
        if names.count(name) > 1:
            raise UsageError(f"two challenges are named {name}; rename one")
        if os.path.lexists(out / name):
            raise UsageError(f"{out / name} exists already; choose another --out")
    for challenge in challenges:
        draft = out / f".{challenge.name}.new"  # so that a task is there whole or not at all
        shutil.rmtree(draft, ignore_errors=True)
        export(challenge, arguments.seed, draft)
        draft.rename(out / challenge.name)
    print(f"Wrote {len(names)} task{'s' * (len(names) != 1)} to {out}")
    return 0


def _needs(challenge: Challenge) -> str:
    return "a screen" * challenge.metadata.visual or "a Google account" * challenge.metadata.google


def _find(paths: list[Path]) -> Iterator[Challenge]:
    folders: dict[Path, None] = {}
    for path in paths:
        if not (found := list(own_challenges(path.resolve()))):
            raise UsageError(f"there is no challenge in {path}")
        folders |= dict.fromkeys(found)
    return map(read_challenge, folders)
