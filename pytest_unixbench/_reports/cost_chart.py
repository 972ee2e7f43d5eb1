"""Where each row lies on the chart of score against cost. Positions are percentages."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from pytest_unixbench._reports.scores import Row

MARGIN = 0.25
"""Room on each side of the points, in powers of ten."""


@dataclass
class Point:
    row: Row
    cost: float
    x: float
    y: float
    name_side: int = 0
    """1 for right, -1 for left; 0 where the name would run into something on both."""


@dataclass
class CostChart:
    points: list[Point]
    ticks: list[tuple[float, str]]
    frontier: list[Point]
    """The points that no cheaper one matches, cheapest first."""
    left_out: list[Row]
    """Rows that are free, unscored or of unknown cost: a logarithmic axis has no place for them."""


def cost_chart(rows: Sequence[Row]) -> CostChart | None:
    costs = {row: cost for row in rows if (cost := row.mean("cost")) and 1e-12 < cost < 1e12}
    if not costs:
        return None
    left = math.log10(min(costs.values())) - MARGIN
    right = math.log10(max(costs.values())) + MARGIN

    def x(cost: float) -> float:
        return 100 * (math.log10(cost) - left) / (right - left)

    points = [Point(row, cost, x(cost), 100 * (row.score or 0)) for row, cost in costs.items()]
    _place_names(points)
    marks = [
        (digit * 10.0**power, f"${digit * 10.0**power:,.{max(2, -power) if power < 0 else 0}f}")
        for power in range(math.floor(left), math.ceil(right))
        for digit in ((1, 2, 5) if right - left < 2 else (1, 3) if right - left < 3 else (1,))
    ]
    frontier: list[Point] = []
    for point in sorted(points, key=lambda point: (point.x, -point.y)):
        if not frontier or point.y > frontier[-1].y:
            frontier.append(point)
    ticks = [(x(cost), text) for cost, text in marks if 0 <= x(cost) <= 100]
    return CostChart(points, ticks, frontier, [row for row in rows if row not in costs])


def _place_names(points: list[Point]) -> None:
    taken = [(point.x - 1, point.x + 1, point.y) for point in points]
    for point in points:
        width = min(len(point.row.label), 32)  # a character takes about 1% of the chart
        for side in (1, -1):
            start, end = sorted((point.x + 2 * side, point.x + (2 + width) * side))
            clear = not any(a < end and start < b and abs(y - point.y) < 6 for a, b, y in taken)
            if clear and start >= 0 and end <= 100:
                point.name_side = side
                taken.append((start, end, point.y))
                break
