"""The end of a run: its exit code, its reports, and the last lines in the terminal."""

import os
import shlex
from pathlib import Path

import pytest

from pytest_unixbench._data.errors import UnixbenchError
from pytest_unixbench._reports.scores import scores
from pytest_unixbench._reports.terminal import score_table
from pytest_unixbench._runs.purse import Purse
from pytest_unixbench._runs.saved import REPORT, SavedRun
from pytest_unixbench.plugin import options


def conclude(
    session: pytest.Session, run: SavedRun, purse: Purse, other_failures: int
) -> list[str]:
    """Settle the exit code, and say how the run went and what is left to do."""
    lines, rows = [score_table([run]), ""], scores([run])
    unscored = sum(row.errors + row.missing for row in rows)
    if unscored:
        try:
            purse.check()
        except UnixbenchError as reason:
            lines.append(f"The run stopped early: {reason}")
            session.exitstatus = pytest.ExitCode.INTERRUPTED
        folder = shlex.quote(shown(session.config, run.path))
        lines.append(f"Unscored: {unscored}. To run those alone, add --run-dir={folder} --resume")
    least = options.get(session.config, "min-score")
    if least is not None and session.exitstatus in (0, 1):
        below = [row for row in rows if row.score is not None and row.score < least - 1e-9]
        causes = [f"{row.model} is below it" for row in below]
        causes += ["some attempts are unscored"] * bool(unscored)
        causes += ["other tests failed"] * bool(other_failures)
        verdict = f"not met: {'; '.join(causes)}" if causes else "met"
        lines.append(f"--min-score of {least:.1%} is {verdict}")
        session.exitstatus = pytest.ExitCode(bool(causes))
    return lines


def write_reports(config: pytest.Config, run: SavedRun, only_attempts: bool) -> list[str]:
    """--html gets our report too, unless it has other tests to show."""
    from pytest_unixbench._reports.page import write_report

    paths, lines = [run.path / REPORT], []
    if only_attempts and (extra := config.getoption("htmlpath", None)):
        paths.append(config.invocation_params.dir / Path(os.path.expandvars(extra)).expanduser())
    for path in paths:
        try:
            write_report([run], path)
            lines.append(f"Report: {shown(config, path)}")
        except (UnixbenchError, OSError) as error:
            lines.append(f"No report ({error}); `unixbench report` can make it later")
    return lines


def shown(config: pytest.Config, path: Path) -> str:
    here = config.invocation_params.dir
    return str(path.relative_to(here) if path.is_relative_to(here) else path)
