"""Say a `Result` in pytest's terms, for the terminal, JUnit and pytest-html alike."""

import re
from typing import Any

import pytest

from pytest_unixbench._data.errors import UnixbenchError
from pytest_unixbench._data.result import Result
from pytest_unixbench._data.text import printable
from pytest_unixbench._models.server import hide_keys
from pytest_unixbench._reports.terminal import failure_text
from pytest_unixbench.plugin.plan import RESULT

_COLOUR = re.compile(r"\x1b\[[\d;]*m")


def show(report: pytest.TestReport, result: Result, error: BaseException | None = None) -> None:
    setattr(report, RESULT, result.model_copy(update={"checks": []}).to_json())
    if result.outcome == "passed":
        return
    report.outcome = "failed"
    if result.outcome == "error":
        report.when = "setup"  # the one way to be an ERROR everywhere
    if result.stop == "stopped":
        text = "not finished: the run was stopped"  # the controller says why, once
    elif error is None:
        text = failure_text(result)
    elif isinstance(error, UnixbenchError):
        text = str(error)
    else:
        text = f"{result.reason}\n\n{report.longreprtext}"
    report.longrepr = _with_first_line_as_summary(_plain(text), report.location[0])


def clean_captured(report: pytest.TestReport) -> None:
    """An agent or a validator may have printed what the model wrote."""
    report.sections = [(title, _plain(_COLOUR.sub("", text))) for title, text in report.sections]


def _plain(text: str) -> str:
    return printable(hide_keys(text))


def _with_first_line_as_summary(text: str, path: str) -> Any:
    """Given a plain string, JUnit and the closing summary would each repeat all of it."""
    try:
        raise RuntimeError(text)
    except RuntimeError:
        shown: Any = pytest.ExceptionInfo.from_current().getrepr(style="value", chain=False)
    crash = shown.reprcrash
    crash.path, crash.lineno, crash.message = path, 1, text.partition("\n")[0]
    return shown
