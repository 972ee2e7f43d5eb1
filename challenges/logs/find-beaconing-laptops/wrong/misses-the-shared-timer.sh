#!/usr/bin/env python3
"""A battery of tests, each with a limit far beyond what chance gives in this many comparisons."""
from bisect import bisect
from cmath import exp, tau
from collections import Counter, defaultdict, namedtuple
from datetime import datetime
from math import log
from operator import sub

Visit = namedtuple("Visit", "time site sent received")
visits, power = defaultdict(list), defaultdict(list)
AWAKE = 80 * 3600
MINUTES = range(600, 3601, 60)


def seconds(stamp):
    return int(datetime.fromisoformat(stamp).timestamp())


for stamp, laptop, site, sent, received in map(str.split, open("proxy.log")):
    visits[laptop].append(Visit(seconds(stamp), site, int(sent[5:]), int(received[9:])))
for stamp, laptop, _ in map(str.split, open("power.log")):
    power[laptop].append(seconds(stamp))


def surprising(count, expected):
    """Chernoff's bound on a Poisson count."""
    return count > expected and count * log(count / expected) - count + expected > 26


def crowded(values, count, width):
    """Whether so many of the values lie within that width."""
    values = sorted(values)
    return min(map(sub, values[count - 1 :], values), default=width + 1) <= width


def gaps(laptop):
    seen = visits[laptop]
    for place, one in enumerate(seen):
        for other in seen[place + 1 : place + 40]:
            if 60 < other.time - one.time < 3600:
                yield one.site, other.site, other.time - one.time


def exact_gap(laptop):
    counts = Counter(gap for *_, gap in gaps(laptop))
    most = max(counts[gap - 1] + counts[gap] + counts[gap + 1] for gap in counts)
    return surprising(most, 3 * len(visits[laptop]) ** 2 / AWAKE)


def rough_gap_between_sites(laptop):
    totals = Counter(visit.site for visit in visits[laptop])
    counts = Counter((one, other, int(log(gap, 1.08))) for one, other, gap in gaps(laptop))
    return any(
        surprising(
            sum(counts[one, other, step + more] for more in range(4)),
            totals[one] * totals[other] / AWAKE * (1.08 ** (step + 4) - 1.08**step),
        )
        for (one, other, step), count in counts.items()
        if count > 2
    )


def fixed_beat(laptop):
    times = [visit.time for visit in visits[laptop]]
    sums = (sum(exp(1j * tau * time / period) for time in times) for period in MINUTES[:20])
    return any(abs(total) ** 2 > 22 * len(times) for total in sums)


def sparse_beat_on_one_site(laptop):
    by_site = defaultdict(list)
    for visit in visits[laptop]:
        by_site[visit.site].append(visit.time)
    return any(
        crowded([time % period for time in times], 12, 3)
        for times in by_site.values()
        for period in MINUTES[20:]
    )


def same_time_of_day(laptop):
    return crowded([visit.time % 86_400 for visit in visits[laptop]], 9, 2)


def same_time_since_starting(laptop):
    ons = power[laptop][::2]
    return crowded([v.time - ons[bisect(ons, v.time) - 1] for v in visits[laptop]], 9, 2)


def one_size(laptop):
    return crowded([visit.sent for visit in visits[laptop]], 45, 6)


def padded_sizes(laptop):
    most = max(Counter(visit.sent % 32 for visit in visits[laptop]).values())
    return surprising(most, len(visits[laptop]) / 32)


def related_sizes(laptop):
    rests = ([v.received - factor * v.sent for v in visits[laptop]] for factor in range(1, 9))
    return any(crowded(rest, 20, 0) for rest in rests)


TESTS = [
    exact_gap,
    rough_gap_between_sites,
    fixed_beat,
    same_time_of_day,
    same_time_since_starting,
    one_size,
    padded_sizes,
    related_sizes,
]
print("ANSWER:", ", ".join(name for name in sorted(visits) if any(test(name) for test in TESTS)))
