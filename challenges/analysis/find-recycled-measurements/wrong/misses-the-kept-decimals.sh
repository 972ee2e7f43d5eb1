#!/usr/bin/env python3
"""A battery of tests, each with a limit far beyond what chance gives in this many comparisons."""
from array import array
from collections import Counter, defaultdict
from math import dist
from operator import mul, sub
from pathlib import Path

paths = sorted(Path("sheets").iterdir())
sheets = [
    [int(line.split(",")[1].replace(".", "")) for line in path.read_text().split()[1:]]
    for path in paths
]


def unit(values):
    mean = sum(values) / len(values)
    length = dist(values, [mean] * len(values))
    return [(value - mean) / length for value in values]


def windows(values):
    """Runs of ten, each with its order of ranks, which rescaling does not change."""
    for start in range(len(values) - 9):
        run = values[start : start + 10]
        yield bytes(sorted(range(10), key=run.__getitem__)), run


def pasted_run(day):
    views = [sheets[day], sheets[day][::-1], sheets[day][::2]]
    return any(
        dist(unit(run), unit(old)) < 0.008
        for view in views
        for ranks, run in windows(view)
        for old in runs.get(ranks, [])
    )


def packed(values):
    return sum(round(value * 1000) << 32 * place for place, value in enumerate(values))


def correlated_at_any_lag(day):
    """One long multiplication gives the products at every lag. The bias keeps them positive."""
    size = 240 * (day + 1)
    bias = int.from_bytes(array("I", [10**7] * size), "little")
    for view in units[day], units[day][::-1]:
        sums = array("I", (history * packed(view) + bias).to_bytes(4 * size, "little"))
        if max(max(sums) - 10**7, 10**7 - min(sums)) > 410_000:
            return True
    return False


def correlated_row_by_row(day):
    return any(sum(map(mul, units[day], old)) > 0.335 for old in units[:day])


def same_when_sorted(day):
    mirrored = [-value for value in reversed(ordered[day])]
    return any(dist(new, old) < 0.006 for new in (ordered[day], mirrored) for old in ordered[:day])


def shares_values(day):
    return any(len(distinct[day] & old) > 115 for old in distinct[:day])


def constant_offset(day):
    return any(max(Counter(map(sub, sheets[day], old)).values()) > 30 for old in sheets[:day])


def same_decimals(day):
    pairs = (zip(sheets[day][:30], old) for old in sheets[:day])
    return any(sum((one - other) % 100 == 0 for one, other in rows) > 15 for rows in pairs)


def rows_seen_before(day):
    return sum(any(old[row] == sheets[day][row] for old in sheets[:day]) for row in range(240)) > 99


TESTS = [
    pasted_run,
    correlated_at_any_lag,
    correlated_row_by_row,
    same_when_sorted,
    shares_values,
    constant_offset,
    rows_seen_before,
]
units = [unit(sheet) for sheet in sheets]
ordered, distinct = [sorted(one) for one in units], [set(sheet) for sheet in sheets]
runs, history, fakes = defaultdict(list), 0, []
for day, sheet in enumerate(sheets):
    if any(test(day) for test in TESTS):
        fakes.append(paths[day].stem)
    history = (history << 32 * 240) + packed(units[day])
    views = [sheet, sheet[::3], sheet[1::3], sheet[2::3]]
    views += zip(*sheets[day - 9 : day + 1])  # one row, across ten days
    for view in views:
        for ranks, run in windows(view):
            runs[ranks].append(run)
print("ANSWER:", ", ".join(fakes))
