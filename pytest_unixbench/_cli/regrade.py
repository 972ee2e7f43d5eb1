"""`unixbench regrade`: replay a run's commands under today's validators."""

import argparse
from pathlib import Path

from pytest_unixbench._data.errors import RunFolderError, UsageError
from pytest_unixbench._data.result import Result
from pytest_unixbench._data.text import one_line, printable
from pytest_unixbench._regrade.challenges import DEFAULT, find_challenges
from pytest_unixbench._regrade.run import regrade
from pytest_unixbench._reports.page import write_report
from pytest_unixbench._reports.terminal import score_table
from pytest_unixbench._reports.words import plural
from pytest_unixbench._runs.folder import new_folder
from pytest_unixbench._runs.saved import REPORT, SavedRun
from pytest_unixbench._sandboxes.engines import ENGINES, find_engine

_MOST_WORKERS = 256


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", type=Path, metavar="RUN", help="a run folder, which is left as it is")
    add("--out", type=Path, metavar="DIR", help="the new run (default: a new folder in reports/)")
    add("--challenges", type=Path, metavar="PATH", help=f"where they are (default: {DEFAULT}/)")
    add("--sandbox", metavar="NAME", help="default: the one that the run used")
    add("-n", type=int, default=1, metavar="N", help="replays at once (default 1)")


def run(arguments: argparse.Namespace) -> int:
    if not 1 <= arguments.n <= _MOST_WORKERS:
        raise UsageError(f"-n takes a number from 1 to {_MOST_WORKERS}")
    old = SavedRun.read(arguments.folder)
    if old.info is None:
        raise RunFolderError(f"cannot regrade {old.path}: {old.problems[0]}")
    if not old.results:
        raise RunFolderError(f"{old.path} has no result to regrade")
    for problem in old.problems:
        _say(f"Passed over: {problem}")
    challenges = find_challenges(old.info, old.path, arguments.challenges)
    used = old.info.settings.sandbox
    engine = find_engine(arguments.sandbox or (used if used in ENGINES else "auto"))
    path = arguments.out or _new_folder(old.path)
    _say(f"Regrading {plural(len(old.results), 'attempt')} into {path}")
    regrade(old, challenges, engine, path, arguments.n, _say, _show)

    new = SavedRun.read(path)
    write_report([new], path / REPORT)
    flipped = [r for r in new.results.values() if r.outcome != old.results[r.key].outcome]
    diverged = sum(result.diverged is not None for result in new.results.values())
    _say(f"\n{score_table([new])}\n")
    _say(f"{plural(len(flipped), 'verdict')} changed, {plural(diverged, 'replay')} diverged")
    _say(f"Report: {path / REPORT}")
    return int(any(result.outcome == "error" for result in flipped))


def _new_folder(old: Path) -> Path:
    reports = Path("reports")
    inside = reports.resolve().is_relative_to(old.resolve())
    return new_folder(old.resolve().parent if inside else reports, "regraded")


def _show(old: Result, new: Result) -> None:
    name = one_line(f"{new.challenge}[{new.model}-{new.attempt}]")
    if new.outcome != old.outcome:
        _say(f"{name}: {old.outcome} -> {new.outcome}" + f": {new.reason}" * bool(new.reason))
    if new.diverged:
        _say(f"{name}: diverged: {one_line(new.diverged, 1000)}")


def _say(text: str) -> None:
    print(printable(text), flush=True)
