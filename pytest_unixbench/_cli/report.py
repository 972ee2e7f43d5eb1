"""`unixbench report`: build a report or a leaderboard from saved runs."""

import argparse
import sys
from pathlib import Path

from pytest_unixbench._data.errors import UsageError
from pytest_unixbench._data.text import printable
from pytest_unixbench._reports import exports
from pytest_unixbench._reports.atif import write_trajectories
from pytest_unixbench._reports.files import write_atomically
from pytest_unixbench._reports.page import write_report
from pytest_unixbench._reports.terminal import score_table
from pytest_unixbench._reports.words import plural
from pytest_unixbench._runs.saved import REPORT, RESULTS, RUN, SavedRun

EXPORTS = {"markdown": exports.as_markdown, "json": exports.as_json, "csv": exports.as_csv}
STDOUT = Path("-")
LEADERBOARD = Path("leaderboard.html")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("runs", nargs="+", type=Path, metavar="RUN", help="a run folder")
    for flag, summary in {
        "--html": f"the page (default: RUN/{REPORT}, or {LEADERBOARD} for several runs)",
        "--markdown": "the score table; - prints it",
        "--json": "the scores and every attempt; - prints them",
        "--csv": "one line for each attempt; - prints them",
    }.items():
        parser.add_argument(flag, type=Path, metavar="FILE", help=summary)
    parser.add_argument("--atif", type=Path, metavar="DIR", help="each transcript, as ATIF")


def run(arguments: argparse.Namespace) -> int:
    runs = [SavedRun.read(path) for path in arguments.runs]
    files: dict[str, Path] = {
        name: path for name in ("html", *EXPORTS) if (path := getattr(arguments, name))
    }
    if not files and not arguments.atif:
        files["html"] = runs[0].path / REPORT if len(runs) == 1 else LEADERBOARD
    _check(files, runs)
    written = []
    if arguments.atif:
        count, without = write_trajectories(runs, arguments.atif)
        written.append(f"Wrote {plural(count, 'transcript')} to {arguments.atif}")
        written += [f"{plural(without, 'attempt')} had no transcript"] if without else []
    for name, path in files.items():
        if path == STDOUT:
            sys.stdout.write(EXPORTS[name](runs))
            continue
        if name == "html":
            write_report(runs, path)
        else:
            write_atomically(path, [EXPORTS[name](runs)])
        written.append(f"Wrote {path}")
    summary = printable("\n".join([score_table(runs), "", *written]).rstrip())
    print(summary, file=sys.stderr if STDOUT in files.values() else sys.stdout)
    return 0


def _check(files: dict[str, Path], runs: list[SavedRun]) -> None:
    if files.get("html") == STDOUT:
        raise UsageError("--html needs a file")
    if len({path.resolve() for path in files.values()}) < len(files):
        raise UsageError("two formats cannot go to the same place")
    records = {(each.path / name).resolve() for each in runs for name in (RUN, RESULTS)}
    for name, path in files.items():
        if path.resolve() in records:
            raise UsageError(f"--{name} would overwrite {path}, which is part of the run")
        if path != STDOUT and path.is_dir():
            raise UsageError(f"--{name} needs a file, but {path} is a folder")
