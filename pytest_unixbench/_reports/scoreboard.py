"""The sections under the leaderboard: breakdowns, the grid and the causes of failure."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from pytest_unixbench import _statistics
from pytest_unixbench._data.result import STOPS, Result
from pytest_unixbench._data.run import ChallengeInfo
from pytest_unixbench._reports.attempt import read_events
from pytest_unixbench._reports.caveats import versioned_challenges
from pytest_unixbench._reports.scores import Attempt, Row, tally
from pytest_unixbench._statistics import Estimate

DIFFICULTIES = {"easy": 0, "medium": 1, "hard": 2}
CHECK_CAUSES = {
    "endup": "the files did not end up as expected",
    "validate.py": "a test in validate.py failed",
    "validate.sh": "validate.sh failed",
    "sandbox": "the sandbox was not left fit to be checked",
}


@dataclass
class Share:
    """One row's score on some of the challenges."""

    estimate: Estimate | None
    challenges: int
    unscored: int
    """Attempts that are errors or missing."""


@dataclass
class GridLine:
    name: str
    version: str
    """Empty unless the runs have several versions of this challenge."""
    info: ChallengeInfo | None
    cells: dict[Row, list[Attempt]] = field(default_factory=dict)

    @property
    def divides(self) -> bool:
        """Whether the rows that are scored here have different pass rates."""
        return (
            len({row.tallies[self.name].rate for row in self.cells if self.name in row.tallies}) > 1
        )


@dataclass
class Cause:
    text: str
    outcome: str
    counts: Counter[Row] = field(default_factory=Counter)
    challenges: dict[str, list[Attempt]] = field(default_factory=lambda: defaultdict(list))


def breakdown(rows: Sequence[Row], by: str) -> dict[str, dict[Row, Share]]:
    """Scores for each value of a field of `ChallengeInfo`; empty if no challenge has one."""
    groups: dict[str, dict[Row, list[Attempt]]] = defaultdict(lambda: defaultdict(list))
    for row in rows:
        for attempt in row.attempts:
            groups[getattr(attempt.info, by, None) or ""][row].append(attempt)
    names = sorted(groups, key=lambda name: (not name, DIFFICULTIES.get(name, 3), name))
    return {
        name or "(none)": {row: _share(attempts) for row, attempts in groups[name].items()}
        for name in (names if any(names) else [])
    }


def grid(rows: Sequence[Row]) -> list[GridLine]:
    versioned = set(versioned_challenges(rows))
    lines: dict[tuple[str, str], GridLine] = {}
    for row in rows:
        for name, attempts in row.by_challenge.items():
            version = row.digests.get(name, "unknown") if name in versioned else ""
            line = lines.setdefault((name, version), GridLine(name, version, None))
            line.info = line.info or attempts[0].info
            line.cells[row] = attempts
    return sorted(lines.values(), key=lambda it: (it.info.category if it.info else "", it.name))


def causes(rows: Sequence[Row]) -> list[Cause]:
    """Failures and then errors, the most common first."""
    found: dict[tuple[str, str], Cause] = {}
    for row in rows:
        for attempt in row.attempts:
            if attempt.result and attempt.outcome != "passed":
                key = (_cause(attempt, attempt.result), attempt.outcome)
                cause = found.setdefault(key, Cause(*key))
                cause.counts[row] += 1
                cause.challenges[attempt.challenge].append(attempt)
    for cause in found.values():
        cause.challenges = dict(sorted(cause.challenges.items(), key=lambda item: -len(item[1])))
    return sorted(found.values(), key=lambda it: (it.outcome == "error", -it.counts.total()))


def _cause(attempt: Attempt, result: Result) -> str:
    if result.outcome == "error" and any(check.outcome == "error" for check in result.checks):
        return "a validator broke"
    if result.stop != "finished":
        return STOPS.get(result.stop, f"the attempt ended with stop={result.stop}")
    if result.outcome == "error":
        return "the attempt could not be graded"
    if result.steps <= 1:
        kinds = {event.type for event in read_events(attempt)}
        if "end" in kinds and "action" not in kinds:
            return "the agent ended without running a command"
    for check in result.checks:
        if check.outcome == "failed":
            kind = check.name.partition("::")[0]
            return CHECK_CAUSES.get(kind, f"the {kind} check failed")
    return "the task was not done"


def _share(attempts: list[Attempt]) -> Share:
    tallies = tally(attempts).values()
    unscored = len(attempts) - sum(each.scored for each in tallies)
    return Share(_statistics.score(tallies), len(tallies), unscored)
