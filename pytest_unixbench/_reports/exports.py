"""The leaderboard as Markdown and JSON, and every attempt as CSV."""

import csv
import io
import json
import re
from collections.abc import Sequence
from typing import Any

from pytest_unixbench._data.record import FORMAT
from pytest_unixbench._data.result import Usage
from pytest_unixbench._data.text import one_line, printable
from pytest_unixbench._reports.caveats import caveats
from pytest_unixbench._reports.comparison import lead
from pytest_unixbench._reports.scoreboard import breakdown
from pytest_unixbench._reports.scores import Attempt, Row, scores, shared_k
from pytest_unixbench._reports.terminal import HEADINGS, score_cells
from pytest_unixbench._reports.words import percent
from pytest_unixbench._runs.saved import SavedRun
from pytest_unixbench._statistics import Estimate

RESULT_FIELDS = ("agent", "seed", "stop", "reason", "steps", "seconds", *Usage.model_fields)
RESULT_FIELDS += ("reward", "graded_in_place", "google_account")
ATTEMPT_FIELDS = (
    *("label", "model", "run", "challenge", "digest", "category", "difficulty", "attempt"),
    *("outcome", *RESULT_FIELDS),
)
_MARKUP = re.compile(r"[\\`*_\[\]<>|&~#$@]|:(?=//)|(?<=www)\.", re.IGNORECASE)
_FORMULA = re.compile(r"(^|[;\t\n])(?=[\s\"]*[=+\-@\uff1d\uff0b\uff0d\uff20])")


def as_markdown(runs: Sequence[SavedRun]) -> str:
    rows = scores(runs)
    k = shared_k(rows)
    headings = [*HEADINGS, *((f"pass@{k}", f"pass^{k}") if k else ())]
    table = [headings, [":--", *["--:"] * (len(headings) - 1)]]
    for row in rows:
        label, *figures = score_cells(row)
        table.append([_text(label), *figures, *(_chance_cells(row, k) if k else ())])
    blocks = ["\n".join(f"| {' | '.join(cells)} |" for cells in table)]
    if top := lead(rows):
        blocks.append(f"Verdict: {_text(top.verdict)} {_text(top.evidence)}")
    blocks.append(
        "The score is the mean of each challenge's pass rate, and its interval is taken over "
        "challenges. Errors and missing attempts are never counted as failures."
    )
    blocks += [f"Note: {_text(text)}" for text in caveats(runs, rows)]
    return "\n\n".join(blocks) + "\n"


def as_json(runs: Sequence[SavedRun]) -> str:
    rows = scores(runs)
    report = {
        "format": FORMAT,
        "scores": [_row(row) for row in rows],
        "caveats": caveats(runs, rows),
        "attempts": [_attempt(row, attempt) for row in rows for attempt in row.attempts],
    }
    return json.dumps(report, indent=1) + "\n"


def as_csv(runs: Sequence[SavedRun]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(ATTEMPT_FIELDS)
    for row in scores(runs):
        writer.writerows(map(_cell, _attempt(row, each).values()) for each in row.attempts)
    return text.getvalue()


def _row(row: Row) -> dict[str, Any]:
    chances = [chance for k in range(1, row.most_attempts + 1) if (chance := row.chance(k))]
    return {
        "label": row.label,
        "model": row.model,
        "settings": row.settings,
        "runs": [run.path.resolve().name for run in row.runs],
        **_estimate(row.estimate),
        "challenges": len(row.tallies),
        **{name: getattr(row, name) for name in ("passed", "failed", "errors", "missing")},
        "repeats": [
            {"k": k, "pass@k": any_passes, "pass^k": all_pass, "challenges": challenges}
            for k, any_passes, all_pass, challenges in chances
        ],
        **{name: row.total(name) for name in Usage.model_fields},
        **{f"mean_{name}": row.mean(name) for name in ("cost", "steps", "seconds")},
        **{
            f"by_{by}": {
                name: _estimate(shares[row].estimate) | {"challenges": shares[row].challenges}
                for name, shares in breakdown([row], by).items()
            }
            for by in ("category", "difficulty")
        },
    }


def _estimate(estimate: Estimate | None) -> dict[str, Any]:
    return dict(zip(("score", "low", "high"), estimate or (None,) * 3, strict=True))


def _attempt(row: Row, attempt: Attempt) -> dict[str, Any]:
    values = (
        *(row.label, row.model, attempt.run.path.resolve().name, attempt.challenge),
        *(getattr(attempt.info, name, None) for name in ("digest", "category", "difficulty")),
        *(attempt.number, attempt.outcome),
        *(getattr(attempt.result, name, None) for name in RESULT_FIELDS),
    )
    return dict(zip(ATTEMPT_FIELDS, values, strict=True))


def _chance_cells(row: Row, k: int) -> list[str]:
    if not (chance := row.chance(k)):
        return ["n/a", "n/a"]
    on = f" (on {chance.challenges})" if chance.challenges < len(row.tallies) else ""
    return [percent(chance.any_passes) + on, percent(chance.all_pass) + on]


def _text(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", one_line(text, 1000))


def _cell(value: Any) -> Any:
    """An apostrophe keeps a formula text, also where a spreadsheet splits at `;` or a tab."""
    return _FORMULA.sub(r"\1'", printable(value)) if isinstance(value, str) else value
