"""Scores and their 95% intervals.

Attempts at one challenge are not independent, so the challenge is the unit of every figure.
Rates are exact fractions until the end: a score of 70% must equal 0.7 when a gate compares them.
"""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

Z = 1.959963984540054
"""The normal quantile that leaves 2.5% in each tail."""

CAUTION = 4
"""How many imagined all-or-nothing challenges temper the spread that a sample shows."""

MAX_EXACT_WORK = 2_000_000


class Tally(NamedTuple):
    """One model's scored attempts at one challenge. `scored` is at least 1."""

    passed: int
    scored: int

    @property
    def rate(self) -> Fraction:
        return Fraction(self.passed, self.scored)


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


class Chance(NamedTuple):
    """pass@k and pass^k, over the challenges that have at least k scored attempts."""

    k: int
    any_passes: float
    all_pass: float
    challenges: int


def score(tallies: Iterable[Tally]) -> Estimate | None:
    """The mean pass rate of the challenges, with Wilson's interval at the effective sample size.

    That size is the number of challenges when each always passes or always fails, which covers
    single attempts, 0% and 100%. It grows as far as repeats show that luck, not the choice of
    challenges, made the spread, and never beyond what independent attempts would be worth.
    """
    tallies = list(tallies)
    if not (count := len(tallies)):
        return None
    mean = sum((tally.rate for tally in tallies), Fraction()) / count
    size = Fraction(count)
    if 0 < mean < 1:
        spread = sum((tally.rate - mean) ** 2 for tally in tallies) / (mean * (1 - mean))
        independent = count**2 / sum(Fraction(1, tally.scored) for tally in tallies)
        size = min(size * (count + CAUTION) / (spread + CAUTION), Fraction(independent))
    return _wilson(float(mean), float(size))


def chance(tallies: Iterable[Tally], k: int) -> Chance | None:
    """The unbiased estimates that any, and that all, of k attempts pass."""
    enough = [tally for tally in tallies if tally.scored >= k]
    if not enough:
        return None
    none = sum(Fraction(math.comb(n - c, k), math.comb(n, k)) for c, n in enough) / len(enough)
    every = sum(Fraction(math.comb(c, k), math.comb(n, k)) for c, n in enough) / len(enough)
    return Chance(k, float(1 - none), float(every), len(enough))


def difference(pairs: Sequence[tuple[Tally, Tally]]) -> Estimate:
    """How far the second rate lies above the first, on average over one or more challenges.

    The interval is Bonett and Price's, which imagines one more win for each side. With a handful
    of challenges it is still too bold, so it is stretched to zero unless a sign-flip test agrees.
    """
    gaps = [second.rate - first.rate for first, second in pairs]
    value = float(sum(gaps) / len(gaps))
    count = len(gaps) + 2
    centre = sum(gaps, Fraction()) / count
    margin = Z * math.sqrt(((sum(gap**2 for gap in gaps) + 2) / count - centre**2) / count)
    low, high = max(-1.0, centre - margin), min(1.0, centre + margin)
    if (low > 0 or high < 0) and sign_flip_p(gaps) >= 0.05:
        low, high = min(low, 0.0), max(high, 0.0)
    return Estimate(value, low, high)


def sign_flip_p(gaps: Sequence[Fraction]) -> float:
    """The chance of a total this far from zero if each gap could as well have had the other sign.

    With one attempt a challenge this is McNemar's exact test.
    """
    observed = abs(sum(gaps, Fraction()))
    unit = math.lcm(*(gap.denominator for gap in gaps))
    sizes = [int(abs(gap) * unit) for gap in gaps if gap]
    if len(sizes) * sum(sizes) > MAX_EXACT_WORK and len(sizes) > 16:
        return math.erfc(observed / math.sqrt(2 * sum(gap**2 for gap in gaps)))
    smaller_side = (sum(sizes) - observed * unit) // 2
    chances = {0: 1.0}
    for size in sizes:
        halves = {total: value / 2 for total, value in chances.items()}
        chances = dict(halves)
        for total, value in halves.items():
            if total + size <= smaller_side:
                chances[total + size] = chances.get(total + size, 0.0) + value
    return min(1.0, 2 * sum(chances.values()))


def _wilson(rate: float, size: float) -> Estimate:
    weight = Z**2 / size
    centre = (rate + weight / 2) / (1 + weight)
    margin = Z * math.sqrt((rate * (1 - rate) + weight / 4) / size) / (1 + weight)
    return Estimate(
        rate, centre - margin if rate > 0 else 0.0, centre + margin if rate < 1 else 1.0
    )
