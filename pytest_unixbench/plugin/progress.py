"""The running score, cost and time left, in place of pytest's dots."""

import contextlib
import time
from collections import Counter
from collections.abc import Generator
from typing import Any

import pytest

from pytest_unixbench._data.errors import RunStopped
from pytest_unixbench._data.result import Result
from pytest_unixbench._data.text import one_line, printable
from pytest_unixbench._runs.purse import Purse
from pytest_unixbench.plugin.plan import Plan, Prepared

_ERASE_LINE = "\r\x1b[K"
_COLOURS = {"passed": "green", "failed": "red", "error": "yellow"}


def _terminal(config: pytest.Config) -> Any:
    return config.pluginmanager.get_plugin("terminalreporter")


def say(config: pytest.Config, text: str) -> None:
    if terminal := _terminal(config):
        if terminal.isatty():
            terminal.write(_ERASE_LINE)  # xdist's status line has no end
        terminal.write_line(printable(text))
        terminal.flush()


class Progress:
    """With -q, or among other tests, the dots stay. With -v, pytest's lines gain the status."""

    def __init__(self, config: pytest.Config, plan: Plan, prepared: Prepared, purse: Purse) -> None:
        self._status = _Status(plan, prepared, purse)
        self._terminal = _terminal(config)
        verbosity = config.get_verbosity(config.VERBOSITY_TEST_CASES) if self._terminal else -1
        self._verbose = verbosity > 0
        self._replaces_dots = verbosity == 0 and not plan.other_tests
        self._in_place = self._replaces_dots and self._terminal.isatty()
        if verbosity >= 0 and not plan.other_tests:
            self._terminal.showfspath = self._terminal._show_progress_info = False

    @pytest.hookimpl(wrapper=True)
    def pytest_report_teststatus(self) -> Generator[None, Any, Any]:
        category, letter, word = yield
        return category, "" if self._replaces_dots else letter, word

    def pytest_runtest_logstart(self) -> None:
        self._draw_status()

    @pytest.hookimpl(optionalhook=True, tryfirst=True)
    def pytest_testnodedown(self, error: object) -> None:
        if error:  # xdist is about to say so
            self.end()

    def add(self, test: str, result: Result) -> None:
        self._status.count(test, result.outcome)
        if self._verbose and not self._terminal._show_progress_info:
            self._terminal.write(f" {self._status}", flush=True, cyan=True)
        elif self._replaces_dots:
            words = [one_line(test.partition("::")[2])]
            if not self._in_place:
                words.append(str(self._status))
            if result.outcome == "error" and result.stop != "stopped":
                words.append(one_line(result.reason))
            self.end()
            self._terminal.write(f"{result.outcome:7}", **{_COLOURS[result.outcome]: True})
            self._terminal.write("  ".join(words) + "\n", flush=True)
            self._draw_status()

    def end(self) -> None:
        if self._in_place:
            self._terminal.write(_ERASE_LINE, flush=True)

    def _draw_status(self) -> None:
        if self._in_place:
            line = str(self._status)[: self._terminal._tw.fullwidth - 1]
            self._terminal.write(_ERASE_LINE + line, flush=True, bold=True)


class _Status:
    def __init__(self, plan: Plan, prepared: Prepared, purse: Purse) -> None:
        self._attempts, self._purse = plan.attempts, purse
        self._one_model = len({model for _, model, _ in plan.attempts.values()}) == 1
        self._tallies: dict[str, dict[str, Counter[str]]] = {}
        self._done: set[str] = set()
        self._errors = 0
        for test, (outcome, _) in prepared.finished.items():
            self.count(test, outcome)
        self._resumed, self._began = len(self._done), time.monotonic()

    def count(self, test: str, outcome: str) -> None:
        if test in self._done:
            return
        self._done.add(test)
        challenge, model, _ = self._attempts[test]
        if outcome == "error":
            self._errors += 1
        else:
            self._tallies.setdefault(model, {}).setdefault(challenge, Counter())[outcome] += 1

    def __str__(self) -> str:
        done, total = len(self._done), len(self._attempts)
        parts = [f"{done}/{total}"]
        for model, challenges in self._tallies.items():
            score = sum(c["passed"] / c.total() for c in challenges.values()) / len(challenges)
            label = "score" if self._one_model else one_line(model.rpartition("/")[2], 24)
            parts.append(f"{label} {score:.0%}")
        if self._errors:
            parts.append(f"{self._errors} error{'s' * (self._errors > 1)}")
        with contextlib.suppress(RunStopped):
            if spent := self._purse.spent:
                parts.append(f"${spent:.2f}" if spent >= 0.1 else f"${spent:.4f}")
        if self._resumed < done < total:
            pace = (time.monotonic() - self._began) / (done - self._resumed)
            parts.append(f"{_duration(pace * (total - done))} left")
        return f"[{', '.join(parts)}]"


def _duration(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    if minutes >= 60:
        return f"{minutes // 60}h{minutes % 60:02}m"
    return f"{minutes}m{rest:02}s" if minutes else f"{rest}s"
