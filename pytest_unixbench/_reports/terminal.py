"""Plain text for the terminal. The plugin imports this in every run, so it stays light."""

import unicodedata
from collections.abc import Sequence

from pytest_unixbench import _statistics
from pytest_unixbench._data.result import STOPS, Check, Result
from pytest_unixbench._data.text import one_line, printable, shorten
from pytest_unixbench._reports.caveats import caveats, damage, mismatches
from pytest_unixbench._reports.comparison import Comparison
from pytest_unixbench._reports.scores import Row, scores
from pytest_unixbench._reports.words import interval, percent, plural, some
from pytest_unixbench._runs.saved import SavedRun

MAX_DETAIL = 8_000
HEADINGS = [
    *("model", "score", "95% interval"),
    *("passed", "failed", "errors", "missing", "challenges", "cost"),
]


def score_table(runs: Sequence[SavedRun]) -> str:
    rows = scores(runs)
    lines = _aligned([HEADINGS, *map(score_cells, rows)]) if rows else ["No attempts."]
    return "\n".join([*lines, *(f"Note: {text}" for text in caveats(runs, rows))])


def score_cells(row: Row) -> list[str]:
    """One for each of `HEADINGS`."""
    challenges, planned = len(row.tallies), len(row.by_challenge)
    return [
        one_line(row.label),
        percent(row.score),
        interval(row.estimate),
        f"{row.passed}/{row.passed + row.failed}",
        str(row.failed),
        str(row.errors),
        str(row.missing),
        str(planned) if challenges == planned else f"{challenges}/{planned}",
        row.cost_text,
    ]


def failure_text(result: Result) -> str:
    """Why an attempt did not pass: the reason, then each check that did not."""
    stop = STOPS.get(result.stop, result.stop)
    reason = result.reason or (result.outcome if result.stop == "finished" else stop)
    parts = [shorten(reason, MAX_DETAIL)]
    if result.stop != "finished" and stop not in reason:
        parts[0] += f" ({one_line(stop)})"
    for check in result.checks:
        if check.outcome != "passed":
            verb = "failed" if check.outcome == "failed" else "broke"
            summary = f": {one_line(check.summary, 1000)}" if check.summary else ""
            said = reason.endswith(f"{check.name}: {check.summary}")
            heading = "" if said else f"\n\n{one_line(check.name)} {verb}{summary}"
            parts.append(f"{heading}\n{shorten(further_detail(check), MAX_DETAIL)}".rstrip("\n"))
    return printable("".join(parts))


def further_detail(check: Check) -> str:
    """The detail, less a first line that only repeats the summary."""
    first, _, rest = check.detail.partition("\n")
    return rest if check.summary == first or check.summary.endswith(f": {first}") else check.detail


def comparison_text(comparison: Comparison) -> str:
    rows = (comparison.first, comparison.second)
    table = [["", "score", "95% interval", "passed", "errors", "missing"]]
    for letter, row in zip("AB", rows, strict=True):
        tallies = [row.tallies[name] for name in comparison.pairs]
        estimate = _statistics.score(tallies)
        passed = f"{sum(each.passed for each in tallies)}/{sum(each.scored for each in tallies)}"
        figures = [percent(estimate.value if estimate else None), interval(estimate), passed]
        table.append(
            [f"{letter}  {one_line(row.label)}", *figures, f"{row.errors}", f"{row.missing}"]
        )
    lines = [one_line(comparison.verdict, 1000), one_line(comparison.evidence, 1000), ""]
    lines += _aligned(table)
    for letter, row in zip("AB", rows, strict=True):
        if names := comparison.won_by(row):
            flips = [[f"{letter} did better at {plural(len(names), 'challenge')}", "A", "B"]]
            for name in names:
                counts = (f"{each.passed}/{each.scored}" for each in comparison.pairs[name])
                flips.append([f"  {one_line(name)}", *counts])
            lines += ["", *_aligned(flips)]
    notes = [*mismatches(rows), *damage([run for row in rows for run in row.runs])]
    if {each.id for each in rows[0].attempts} & {each.id for each in rows[1].attempts}:
        notes.insert(0, "A and B look like copies of one run, so they may share attempts.")
    if unpaired := comparison.unpaired:
        notes.insert(0, f"Left out, since not both have a scored attempt: {some(unpaired, 20)}.")
    if notes:
        lines += ["", *(f"Note: {one_line(text, 1000)}" for text in notes)]
    return "\n".join(lines)


def _aligned(table: list[list[str]]) -> list[str]:
    """The first column to the left, the figures to the right."""
    widths = [max(map(_width, column)) for column in zip(*table, strict=True)]
    return [
        name
        + " " * (widths[0] - _width(name))
        + "".join(cell.rjust(width + 2) for cell, width in zip(cells, widths[1:], strict=True))
        for name, *cells in table
    ]


def _width(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(character) in "WF") for character in text)
