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
    named: bool = True
    """False where the name would run into another point."""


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
    for point in points:
        side = 1 if point.x < 50 else -1
        point.named = not any(
            abs(other.y - point.y) < 7 and -3 < side * (other.x - point.x) < 40
            for other in points
            if other is not point
        )
    marks = [
        (digit * 10.0**power, f"${digit * 10.0**power:,.{max(0, -power)}f}")
        for power in range(math.floor(left), math.ceil(right))
        for digit in ((1, 2, 5) if right - left < 2 else (1, 3) if right - left < 3 else (1,))
    ]
    frontier: list[Point] = []
    for point in sorted(points, key=lambda point: (point.x, -point.y)):
        if not frontier or point.y > frontier[-1].y:
            frontier.append(point)
    ticks = [(x(cost), text) for cost, text in marks if 0 <= x(cost) <= 100]
    return CostChart(points, ticks, frontier, [row for row in rows if row not in costs])
