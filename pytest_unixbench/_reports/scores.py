"""Sort the attempts of saved runs into the rows of a leaderboard."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from pytest_unixbench import _statistics
from pytest_unixbench._data.result import AttemptKey, Result
from pytest_unixbench._data.run import SCORE_BEARING, ChallengeInfo
from pytest_unixbench._reports.words import dollars
from pytest_unixbench._runs.saved import SavedRun
from pytest_unixbench._statistics import Chance, Estimate, Tally


@dataclass(eq=False)
class Attempt:
    run: SavedRun
    run_id: str
    challenge: str
    model: str
    number: int
    result: Result | None
    """None when the attempt was planned and never ended."""

    @property
    def outcome(self) -> str:
        return self.result.outcome if self.result else "missing"

    @property
    def info(self) -> ChallengeInfo | None:
        return self.run.info.challenges.get(self.challenge) if self.run.info else None

    @cached_property
    def id(self) -> str:
        """Safe in an address or a file name, and the same each time that a report is built."""
        return _digest((self.run_id, self.challenge, self.model, self.number))


@dataclass(eq=False)
class Row:
    """One experiment: a model, an agent, their settings and one version of each challenge."""

    model: str
    settings: dict[str, Any]
    """What can change a verdict. Without `run.json` only the agent is known."""
    label: str = ""
    """The model, and whatever tells this row from others of the same model."""
    runs: list[SavedRun] = field(default_factory=list)
    attempts: list[Attempt] = field(default_factory=list)
    digests: dict[str, str] = field(default_factory=dict)

    @cached_property
    def by_challenge(self) -> dict[str, list[Attempt]]:
        groups = defaultdict(list)
        for attempt in self.attempts:
            groups[attempt.challenge].append(attempt)
        return dict(groups)

    @cached_property
    def tallies(self) -> dict[str, Tally]:
        return tally(self.attempts)

    @cached_property
    def estimate(self) -> Estimate | None:
        return _statistics.score(self.tallies.values())

    @property
    def score(self) -> float | None:
        return self.estimate.value if self.estimate else None

    @property
    def most_attempts(self) -> int:
        return max((each.scored for each in self.tallies.values()), default=0)

    def chance(self, k: int) -> Chance | None:
        return _statistics.chance(self.tallies.values(), k)

    @cached_property
    def outcomes(self) -> Counter[str]:
        return Counter(attempt.outcome for attempt in self.attempts)

    @property
    def passed(self) -> int:
        return self.outcomes["passed"]

    @property
    def failed(self) -> int:
        return self.outcomes["failed"]

    @property
    def errors(self) -> int:
        return self.outcomes["error"]

    @property
    def missing(self) -> int:
        return self.outcomes["missing"]

    @cached_property
    def results(self) -> list[Result]:
        return [attempt.result for attempt in self.attempts if attempt.result]

    def total(self, name: str) -> Any:
        """A field of `Result` summed, errors included: they cost money too. None if unknown."""
        values = [getattr(result, name) for result in self.results]
        return None if None in values else sum(values)

    def mean(self, name: str) -> float | None:
        """A field of `Result` for a scored attempt: an error ends early and would flatter it."""
        values = [getattr(result, name) for result in self.results if result.outcome != "error"]
        return None if None in values or not values else sum(values) / len(values)

    @property
    def cost_text(self) -> str:
        cost, known = self.total("cost"), sum(result.cost or 0 for result in self.results)
        return f"at least {dollars(known)}" if cost is None and known >= 0.0001 else dollars(cost)


def scores(runs: Sequence[SavedRun]) -> list[Row]:
    """The rows, best first. Runs share a row only if they are repeats of one experiment."""
    rows: list[Row] = []
    for run, attempts in _attempts_by_run_and_model(runs):
        model, settings = attempts[0].model, _settings(run, attempts)
        digests = {each.challenge: each.info.digest for each in attempts if each.info}
        for row in rows if run.info else []:
            if (row.model, row.settings) == (model, settings) and not changed(row.digests, digests):
                break
        else:
            rows.append(row := Row(model, settings))
        row.runs.append(run)
        row.attempts += attempts
        row.digests |= digests
    label(rows)
    return sorted(rows, key=lambda row: (row.score is None, -(row.score or 0), row.label))


def tally(attempts: Iterable[Attempt]) -> dict[str, Tally]:
    """Passes and scored attempts of each challenge that has any."""
    counts = Counter((attempt.challenge, attempt.outcome) for attempt in attempts)
    return {
        name: Tally(counts[name, "passed"], counts[name, "passed"] + counts[name, "failed"])
        for name, outcome in counts
        if outcome in ("passed", "failed")
    }


def shared_k(rows: Sequence[Row]) -> int:
    """The largest k for which every row with repeats has a pass@k; 0 if no row has repeats."""
    return min((row.most_attempts for row in rows if row.most_attempts > 1), default=0)


def changed(first: dict[str, str], second: dict[str, str]) -> list[str]:
    """The names that both have, with different digests."""
    return sorted(name for name, digest in first.items() if second.get(name, digest) != digest)


def differing_settings(rows: Sequence[Row]) -> list[str]:
    names = dict.fromkeys(name for row in rows for name in row.settings)
    return [
        name
        for name in names
        if len({repr(row.settings[name]) for row in rows if name in row.settings}) > 1
    ]


def setting_text(row: Row, name: str) -> str:
    value = row.settings.get(name, "unknown")
    if isinstance(value, list):
        value = "+".join(value) or None
    elif name == "system_prompt" and value and name in row.settings:
        value = _digest(value)[:6]
    return f"{name.replace('_', '-')}={'default' if value is None else value}"


def label(rows: Sequence[Row]) -> None:
    """Give each row a label that no other has."""
    for row in rows:
        namesakes = [other for other in rows if other.model == row.model]
        marks = [setting_text(row, name) for name in differing_settings(namesakes)]
        row.label = f"{row.model} ({', '.join(marks)})" if marks else row.model
    for row in _sharing_a_label(rows):
        row.label += f" [{row.runs[0].path.resolve().name}]"
    for number, row in enumerate(_sharing_a_label(rows), 1):
        row.label += f" #{number}"


def run_id(run: SavedRun) -> str:
    """The same for a run and its copies, even without `run.json`."""
    if run.info:
        return _digest((run.info.id, run.info.started, run.info.regraded_from))
    return _digest([result.to_json() for result in run.results.values()])


def _sharing_a_label(rows: Sequence[Row]) -> list[Row]:
    counts = Counter(row.label for row in rows)
    return [row for row in rows if counts[row.label] > 1]


def _attempts_by_run_and_model(runs: Sequence[SavedRun]) -> list[tuple[SavedRun, list[Attempt]]]:
    """Each attempt once: of the copies of a run, the last that has a result for it counts."""
    found: dict[tuple[str, AttemptKey], Attempt] = {}
    for run in runs:
        identity = run_id(run)
        for key in run.missing:
            found.setdefault((identity, key), Attempt(run, identity, *key, None))
        for key, result in run.results.items():
            found[identity, key] = Attempt(run, identity, *key, result)
    groups = defaultdict(list)
    for attempt in sorted(found.values(), key=lambda each: (each.challenge, each.number)):
        groups[id(attempt.run), attempt.model].append(attempt)
    order = {id(run): index for index, run in enumerate(runs)}
    return [(groups[key][0].run, groups[key]) for key in sorted(groups, key=lambda k: order[k[0]])]


def _settings(run: SavedRun, attempts: list[Attempt]) -> dict[str, Any]:
    settings: dict[str, Any] = {}
    if run.info:
        settings = {name: getattr(run.info.settings, name) for name in SCORE_BEARING}
        # A regraded run holds its source's attempts again, so it is pooled with no other.
        settings["grading"] = f"regrade-{run.info.id[:8]}" if run.info.regraded_from else "original"
    # A fixture can replace the agent that the settings name.
    results = [each.result for each in attempts if each.result]
    scored = [result for result in results if result.outcome != "error"]
    if agents := {result.agent for result in scored or results}:
        settings["agent"] = "+".join(sorted(agents))
    return settings


def _digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:16]
