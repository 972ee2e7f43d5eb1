"""pytest-html's own page, filled from saved runs instead of a live session.

Its script puts cells, logs and environment values into the page as HTML, so all are escaped here.
"""

import json
import re
from collections import Counter
from collections.abc import Callable, Sequence
from datetime import datetime
from html import escape
from pathlib import Path
from typing import Any

import pytest_html

from pytest_unixbench._data.errors import UnixbenchError
from pytest_unixbench._data.text import printable, shorten
from pytest_unixbench._reports.scores import Attempt
from pytest_unixbench._reports.terminal import failure_text
from pytest_unixbench._reports.words import duration, plural
from pytest_unixbench._runs.saved import SavedRun

RESOURCES = Path(pytest_html.__file__).parent / "resources"
LOG_BUDGET = 4_000_000
"""Characters of failure text in the whole table. An attempt's own view has the rest."""

# Its template has no blocks to extend, so they are put in at these places.
BLOCKS = {
    "</head>": "{% block head %}{% endblock %}</head>",
    "<body>": "<body>{% block before %}{% endblock %}",
    "<footer>": "{% block after %}{% endblock %}<footer>",
    r'<script>\s*{% include "app.js" %}\s*</script>': "{% block script %}{% endblock %}",
    r' onclick="location.reload\(\)"': "",  # hidden once a run is over, and against our policy
}
OUTCOMES = {
    "failed": "Failed",
    "passed": "Passed",
    "skipped": "Skipped",
    "xfailed": "Expected failures",
    "xpassed": "Unexpected passes",
    "error": "Errors",
    "rerun": "Reruns",
}
COLUMNS = {"result": "Result", "testId": "Test", "duration": "Duration"}


def extendable_template() -> str:
    source = (RESOURCES / "index.jinja2").read_text(encoding="utf-8")
    for place, replacement in BLOCKS.items():
        source, count = re.subn(place, replacement, source)
        if count != 1:
            raise UnixbenchError(
                f"The page of pytest-html {pytest_html.__version__} has a layout that this "
                "unixbench cannot extend. Install pytest-html 4.2, then run `unixbench report`."
            )
    return source


def template_values(
    runs: Sequence[SavedRun], attempts: Sequence[Attempt], link: Callable[[Attempt], str]
) -> dict[str, Any]:
    """What pytest-html gives its template, but for the title and the styles."""
    counts = Counter(attempt.outcome for attempt in attempts)
    log_limit = max(300, LOG_BUDGET // max(1, counts["failed"] + counts["error"]))
    tests: dict[str, list[dict[str, Any]]] = {}
    seconds = 0.0
    for attempt in attempts:
        if result := attempt.result:
            seconds += result.seconds
            name = node_id(attempt)
            log = "" if result.outcome == "passed" else shorten(failure_text(result), log_limit)
            cells = {
                "result": result.outcome.title(),
                "testId": escape(name),
                "duration": _clock(result.seconds),
            }
            row = [f'<td class="col-{column}">{text}</td>' for column, text in cells.items()]
            row.append(f'<td class="col-links"><a href="{escape(link(attempt))}">Attempt</a></td>')
            test = {**cells, "resultsTableRow": row, "log": escape(log), "extras": []}
            tests.setdefault(name, []).append(test)
    data = {
        "environment": _environment(runs),
        "tests": tests,
        "renderCollapsed": ["all"],
        "initialSort": "result",
    }
    now = datetime.now()
    head = '<th class="sortable" data-column-type="{}">{}</th>'
    return {
        "date": f"{now:%d-%b-%Y}",
        "time": f"{now:%H:%M:%S}",
        "version": pytest_html.__version__,
        "self_contained": True,
        "running_state": "finished",
        "run_count": f"{plural(len(attempts), 'test')} took {duration(seconds)} of agent time.",
        "outcomes": {key: {"label": text, "value": counts[key]} for key, text in OUTCOMES.items()},
        "table_head": [*(head.format(*column) for column in COLUMNS.items()), "<th>Links</th>"],
        "additional_summary": {"prefix": [], "summary": [], "postfix": []},
        "test_data": json.dumps(data),
    }


def node_id(attempt: Attempt) -> str:
    file = f"{attempt.info.path}/challenge.yaml::" if attempt.info else ""
    return printable(f"{file}{attempt.challenge}[{attempt.model}-{attempt.number}]")


def _clock(seconds: float) -> str:
    """In the two forms that the table can sort."""
    if seconds < 1:
        return f"{round(seconds * 1000)} ms"
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes // 60:02}:{minutes % 60:02}:{rest:02}"


def _environment(runs: Sequence[SavedRun]) -> dict[str, dict[str, str]]:
    table = {}
    for number, run in enumerate(runs, 1):
        if info := run.info:
            settings = info.settings.model_dump(exclude_defaults=True)
            about = {"folder": run.path.resolve().name, "id": info.id, "started": info.started}
            about |= {"regraded from": info.regraded_from} if info.regraded_from else {}
            if info.unenforced_limits:
                about["limits not enforced"] = ", ".join(info.unenforced_limits)
            parts: dict[str, dict[str, Any]] = {
                "Run": about,
                "Settings": settings,
                "Versions": info.versions,
                "Images": info.images,
            }
            for title, values in parts.items():
                if values:
                    table[f"{title} {number}" if len(runs) > 1 else title] = {
                        _html(name): _html(value) for name, value in values.items()
                    }
    return table


def _html(value: object) -> str:
    return escape(printable(", ".join(value) if isinstance(value, list) else str(value)))
