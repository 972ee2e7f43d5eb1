"""The running score, cost and time left, in place of pytest's dots."""

import time
from collections import Counter
from collections.abc import Generator
from typing import Any

import pytest

from pytest_unixbench._data.result import Result
from pytest_unixbench._data.text import one_line, printable
from pytest_unixbench._runs.purse import Purse
from pytest_unixbench.plugin.plan import Plan, Prepared

_ERASE_LINE = "\r\x1b[K"
_COLOURS = {"passed": "green", "failed": "red", "error": "yellow"}


def say(config: pytest.Config, text: str) -> None:
    if terminal := config.pluginmanager.get_plugin("terminalreporter"):
        if terminal.isatty():
            terminal.write(_ERASE_LINE)  # xdist's status line has no end
        terminal.write_line(printable(text))
        terminal.flush()


class Progress:
    def __init__(self, config: pytest.Config, plan: Plan, prepared: Prepared, purse: Purse) -> None:
        self._plan, self._purse = plan, purse
        self._terminal: Any = config.pluginmanager.get_plugin("terminalreporter")
        self._shown = bool(self._terminal) and config.get_verbosity() >= 0
        self._replaces_dots = self._shown and config.get_verbosity() == 0 and not plan.other_tests
        self._in_place = self._replaces_dots and self._terminal.isatty()
        self._tallies: dict[str, dict[str, Counter[str]]] = {}
        for test, (outcome, _) in prepared.finished.items():
            self._count(test, outcome)
        self._done = self._resumed = len(prepared.finished)
        self._errors = 0
        self._began = time.monotonic()
        if self._replaces_dots:
            self._terminal.showfspath = self._terminal._show_progress_info = False

    @pytest.hookimpl(wrapper=True)
    def pytest_report_teststatus(self) -> Generator[None, Any, Any]:
        category, letter, word = yield
        return category, "" if self._replaces_dots else letter, word

    def pytest_runtest_logstart(self) -> None:
        if self._in_place:
            self._draw_status()

    def add(self, test: str, result: Result) -> None:
        self._count(test, result.outcome)
        self._done += 1
        self._errors += result.outcome == "error"
        if not self._shown:
            return
        terminal, name = self._terminal, one_line(test.partition("::")[2])
        if self._replaces_dots:
            terminal.write(_ERASE_LINE if self._in_place else "")
            terminal.write(f"{result.outcome:7}", **{_COLOURS[result.outcome]: True})
            terminal.write(f"{name}\n" if self._in_place else f"{name}  {self._status()}\n")
        else:
            terminal.write(f" {self._status()}\n")
        if self._in_place:
            self._draw_status()
        terminal.flush()

    def end(self) -> None:
        if self._in_place:
            self._terminal.write(_ERASE_LINE)

    def _count(self, test: str, outcome: str) -> None:
        challenge, model, _ = self._plan.attempts[test]
        if outcome != "error":
            self._tallies.setdefault(model, {}).setdefault(challenge, Counter())[outcome] += 1

    def _draw_status(self) -> None:
        width = self._terminal._tw.fullwidth - 1
        self._terminal.write(_ERASE_LINE + self._status()[:width], flush=True, bold=True)

    def _status(self) -> str:
        total = len(self._plan.attempts)
        parts = [f"{self._done}/{total}"]
        for model, challenges in self._tallies.items():
            score = sum(c["passed"] / c.total() for c in challenges.values()) / len(challenges)
            label = "score" if len(self._tallies) == 1 else one_line(model.rpartition("/")[2], 24)
            parts.append(f"{label} {score:.0%}")
        if self._errors:
            parts.append(f"{self._errors} error{'s' * (self._errors > 1)}")
        if spent := self._purse.spent:
            parts.append(f"${spent:.2f}" if spent >= 0.1 else f"${spent:.4f}")
        if self._resumed < self._done < total:
            pace = (time.monotonic() - self._began) / (self._done - self._resumed)
            minutes, seconds = divmod(round(pace * (total - self._done)), 60)
            parts.append(f"{minutes}m{seconds:02}s left" if minutes else f"{seconds}s left")
        return f"[{', '.join(parts)}]"
