"""Hooks for the process that owns the run: it prepares, watches, and writes the report."""

import contextlib
import html
import os
import shlex
import signal
import threading
from collections.abc import Generator
from pathlib import Path

import pytest

from pytest_unixbench._data.errors import RunStopped, UnixbenchError
from pytest_unixbench._data.result import Result
from pytest_unixbench._data.text import printable
from pytest_unixbench._reports.scores import scores
from pytest_unixbench._reports.terminal import score_table
from pytest_unixbench._runs.folder import RunFolder
from pytest_unixbench._runs.purse import Purse
from pytest_unixbench._runs.saved import REPORT, SavedRun
from pytest_unixbench._sandboxes.engines import ENGINES, find_engine
from pytest_unixbench.plugin import exchange, options
from pytest_unixbench.plugin.plan import RESULT, Plan, Prepared
from pytest_unixbench.plugin.preflight import prepare
from pytest_unixbench.plugin.progress import Progress, say

_STARTED = pytest.StashKey[bool]()
_STOPPED = "the run was stopped"


def start(config: pytest.Config, plan_json: str) -> None:
    if config.stash.get(_STARTED, False):
        return
    config.stash[_STARTED] = True
    plan, session = Plan.model_validate_json(plan_json), config.pluginmanager.get_plugin("session")
    assert isinstance(session, pytest.Session)
    if session.testsfailed and not config.option.continue_on_collection_errors:
        # xdist would carry on, and pay for a run that lacks a challenge.
        count = session.testsfailed
        raise session.Interrupted(f"{count} error{'s' * (count > 1)} during collection")
    cleanup = contextlib.ExitStack()
    config.add_cleanup(cleanup.close)
    _end_in_order_on_signals(cleanup)
    try:
        prepared = prepare(config, plan, lambda text: say(config, text), cleanup)
        exchange.write(config, "prepared", prepared.to_json())
    except (UnixbenchError, OSError) as error:
        raise pytest.UsageError(printable(str(error))) from None
    scheduler = getattr(config.pluginmanager.get_plugin("dsession"), "sched", None)
    if getattr(scheduler, "maxschedchunk", 1) is None:
        scheduler.maxschedchunk = 1  # type: ignore[union-attr]  # attempts are long and uneven
    if plan.attempts:
        config.pluginmanager.register(Controller(session, plan, prepared), "unixbench-controller")


def _end_in_order_on_signals(cleanup: contextlib.ExitStack) -> None:
    if threading.current_thread() is threading.main_thread():
        for number in (signal.SIGTERM, signal.SIGHUP):
            if signal.getsignal(number) == signal.SIG_DFL:
                signal.signal(number, signal.default_int_handler)
                cleanup.callback(signal.signal, number, signal.SIG_DFL)


class Controller:
    def __init__(self, session: pytest.Session, plan: Plan, prepared: Prepared) -> None:
        self._session, self._config, self._plan = session, session.config, plan
        self._settings, self._path = prepared.settings, Path(prepared.run_folder)
        self._purse = Purse(self._path, self._settings.budget)
        self._only_attempts = not plan.other_tests and not session.testsfailed
        self._other_failures = session.testsfailed
        self._reported = set(prepared.finished)
        self._crashed: pytest.TestReport | None = None
        self._summary: list[str] = []
        self._progress = Progress(self._config, plan, prepared, self._purse)
        self._config.pluginmanager.register(self._progress, "unixbench-progress")

    @pytest.hookimpl(optionalhook=True)
    def pytest_handlecrashitem(self, crashitem: str, report: pytest.TestReport) -> None:
        if crashitem not in self._plan.attempts or crashitem in self._reported:
            return
        challenge, model, number = key = self._plan.attempts[crashitem]
        result = Result(
            challenge=challenge,
            model=model,
            agent=self._settings.agent,
            attempt=number,
            seed=self._settings.challenge_seed + number - 1,
            outcome="error",
            stop="crashed",
            reason="the worker process died",
            cost=None,
            folder=RunFolder(self._path).latest_attempt(key),
        )
        # It may have saved its verdict just before it died.
        saved = SavedRun.read(self._path).results.get(key)
        if saved is None or saved.outcome == "error":
            with contextlib.suppress(RunStopped):
                RunFolder(self._path).save_result(result)
        setattr(report, RESULT, result.to_json())
        report.when, self._crashed = "setup", report

    @pytest.hookimpl(trylast=True)
    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if not hasattr(report, RESULT):
            self._other_failures += report.failed and report.nodeid not in self._plan.attempts
            return
        self._reported.add(report.nodeid)
        self._progress.add(report.nodeid, Result.model_validate_json(getattr(report, RESULT)))
        if self._purse.stop_reason:
            loop = self._config.pluginmanager.get_plugin("dsession") or self._session
            loop.shouldstop = _STOPPED
        if report is self._crashed:  # pytest-html and JUnit wait for a teardown
            ending = pytest.TestReport(
                report.nodeid, report.location, {}, "passed", None, "teardown"
            )
            self._config.hook.pytest_runtest_logreport(report=ending)

    def pytest_keyboard_interrupt(self) -> None:
        self._purse.stop("it was interrupted")  # so that no worker pays for another call

    @pytest.hookimpl(optionalhook=True)
    def pytest_html_results_table_row(self, report: pytest.TestReport, cells: list[str]) -> None:
        if report.nodeid in self._plan.attempts:  # pytest-html does not escape ids
            cells[:] = [cell.replace(report.nodeid, html.escape(report.nodeid)) for cell in cells]

    @pytest.hookimpl(optionalhook=True)
    def pytest_html_results_summary(self, prefix: list[str]) -> None:
        from pytest_unixbench._reports.page import scoreboard_fragment

        if not self._only_attempts:
            link = (self._path / REPORT).as_uri()
            prefix[:] = [part for part in prefix if link not in part]
            prefix.append(scoreboard_fragment([SavedRun.read(self._path)], link))

    @pytest.hookimpl(wrapper=True, trylast=True)
    def pytest_sessionfinish(self) -> Generator[None]:
        yield  # by now xdist has ended its workers, and pytest-html has written --html
        self._progress.end()
        if self._settings.sandbox in ENGINES:
            with contextlib.suppress(UnixbenchError):
                find_engine(self._settings.sandbox).sweep()
        try:
            run = SavedRun.read(self._path)
        except UnixbenchError as error:
            self._summary = [str(error)]
            self._session.exitstatus = pytest.ExitCode.INTERNAL_ERROR
            return
        self._summary = [score_table([run]), "", *self._conclude(run), *self._write_reports(run)]

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        terminalreporter.write_sep("=", "unixbench")
        for line in self._summary:
            terminalreporter.write_line(printable(line))

    def _conclude(self, run: SavedRun) -> list[str]:
        """Settle the exit code, and say what is left to do."""
        lines, session = [], self._session
        unscored = sum(score.errors + score.missing for score in scores([run]))
        try:
            self._purse.check()
        except UnixbenchError as reason:
            if unscored:
                lines.append(f"The run stopped early: {reason}")
                session.exitstatus = pytest.ExitCode.INTERRUPTED
        if unscored:
            folder = shlex.quote(self._shown(self._path))
            lines.append(
                f"Unscored: {unscored}. To run those alone, add --run-dir={folder} --resume"
            )
        least = options.get(self._config, "min-score")
        if least is not None and session.exitstatus in (0, 1):
            below = [s.model for s in scores([run]) if (s.score or 0) < least - 1e-9]
            causes = [f"{model} is below it" for model in below]
            causes += ["some attempts are unscored"] * bool(unscored)
            causes += ["other tests failed"] * bool(self._other_failures)
            verdict = f"not met: {'; '.join(causes)}" if causes else "met"
            lines.append(f"--min-score of {least:.1%} is {verdict}")
            session.exitstatus = pytest.ExitCode(bool(causes))
        return lines

    def _write_reports(self, run: SavedRun) -> list[str]:
        from pytest_unixbench._reports.page import write_report

        paths, lines = [self._path / REPORT], []
        if self._only_attempts and (extra := self._config.getoption("htmlpath", None)):
            paths.append(
                self._config.invocation_params.dir / Path(os.path.expandvars(extra)).expanduser()
            )
        for path in paths:
            try:
                write_report([run], path)
                lines.append(f"Report: {self._shown(path)}")
            except (UnixbenchError, OSError) as error:
                lines.append(f"No report ({error}); `unixbench report` can make it later")
        return lines

    def _shown(self, path: Path) -> str:
        here = self._config.invocation_params.dir
        return str(path.relative_to(here) if path.is_relative_to(here) else path)
