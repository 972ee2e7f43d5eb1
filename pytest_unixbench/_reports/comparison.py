"""Two rows side by side, challenge by challenge."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from pytest_unixbench import _statistics
from pytest_unixbench._reports.scores import Row, changed
from pytest_unixbench._reports.words import plural, points
from pytest_unixbench._statistics import Estimate, Tally


@dataclass
class Comparison:
    first: Row
    second: Row

    @cached_property
    def pairs(self) -> dict[str, tuple[Tally, Tally]]:
        """The challenges that both have scored, unless their versions are known to differ."""
        shared = self.first.tallies.keys() & self.second.tallies.keys()
        return {
            name: (self.first.tallies[name], self.second.tallies[name])
            for name in sorted(shared - set(changed(self.first.digests, self.second.digests)))
        }

    @cached_property
    def difference(self) -> Estimate | None:
        """The second less the first."""
        return _statistics.difference(list(self.pairs.values())) if self.pairs else None

    @property
    def beyond_noise(self) -> bool:
        return bool(self.difference and (self.difference.low > 0 or self.difference.high < 0))

    @property
    def unpaired(self) -> list[str]:
        """The challenges that only one has scored, or neither."""
        everything = self.first.by_challenge.keys() | self.second.by_challenge.keys()
        return sorted(everything - (self.first.tallies.keys() & self.second.tallies.keys()))

    def won_by(self, row: Row) -> list[str]:
        """The challenges at which this row did better, the widest gap first."""
        sign = 1 if row is self.second else -1
        gaps = {name: sign * (b.rate - a.rate) for name, (a, b) in self.pairs.items()}
        return sorted((name for name in gaps if gaps[name] > 0), key=lambda name: -gaps[name])

    @property
    def verdict(self) -> str:
        if self.difference is None:
            return f"{self.second.label} and {self.first.label} share no scored challenge."
        ahead, behind = self.second.label, self.first.label
        if self.difference.value < 0:
            ahead, behind = behind, ahead
        if self.beyond_noise:
            return f"{ahead} is better than {behind}, beyond noise."
        if self.difference.value == 0:
            return f"{ahead} and {behind} are level, within noise."
        return f"{ahead} is ahead of {behind}, but within noise."

    @property
    def evidence(self) -> str:
        if self.difference is None:
            return ""
        value, low, high = self.difference
        return (
            f"{points(value)} points for {self.second.label} (95% interval {points(low)} to "
            f"{points(high)}), paired over {plural(len(self.pairs), 'challenge')}."
        )


def lead(rows: Sequence[Row]) -> Comparison | None:
    """The best row of a leaderboard against the next."""
    return Comparison(rows[1], rows[0]) if len(rows) > 1 and rows[1].estimate else None
