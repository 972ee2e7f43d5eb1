"""`unixbench init DIR`."""

import argparse
import shlex
import shutil
from pathlib import Path

from pytest_unixbench._data.errors import UsageError
from pytest_unixbench._data.places import bundled
from pytest_unixbench._formats.layout import METADATA

# pip compiles every .py file that it installs, also those that are a challenge's data.
_NOT_OURS = shutil.ignore_patterns("__pycache__")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path, nargs="?", default=Path())


def run(arguments: argparse.Namespace) -> int:
    source, target = bundled("challenges"), arguments.folder / "challenges"
    if blocked := [path for path in (arguments.folder, target) if path.is_file()]:
        raise UsageError(f"{blocked[0]} is a file, not a folder")
    folders = sorted(path.parent.relative_to(source) for path in source.glob(f"*/*/{METADATA[0]}"))
    kept = [folder for folder in folders if (target / folder).exists()]
    for folder in folders:
        if folder not in kept:
            # Whole or not at all: the next `init` would keep half a challenge.
            draft = (target / folder).with_name(f".{folder.name}.new")
            shutil.rmtree(draft, ignore_errors=True)
            shutil.copytree(source / folder, draft, ignore=_NOT_OURS)
            draft.rename(target / folder)
    count = len(folders) - len(kept)
    print(f"Wrote {count} challenge{'s' * (count != 1)} to {target}")
    if kept:
        print(f"Left {len(kept)} that were there already as they are")
    print(f"Try: pytest --agent=oracle {shlex.quote(str(target))}")
    return 0
