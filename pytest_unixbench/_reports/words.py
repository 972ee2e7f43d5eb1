"""Figures as people read them. Every report uses these, so that all of them agree."""

from pytest_unixbench._statistics import Estimate


def percent(rate: float | None) -> str:
    if rate is None:
        return "n/a"
    if 0 < rate < 1:  # 0% and 100% are claims that rounding must not make
        rate = min(max(rate, 0.001), 0.999)
    return f"{rate:.1%}"


def interval(estimate: Estimate | None) -> str:
    return f"{percent(estimate.low)} to {percent(estimate.high)}" if estimate else "n/a"


def points(gap: float) -> str:
    """A difference of two rates, in percentage points."""
    return f"{gap * 100:+.1f}" if gap else "0.0"


def dollars(cost: float | None) -> str:
    if cost is None:
        return "unknown"
    if 0 < cost < 0.0001:
        return "<$0.0001"
    return f"${cost:.4f}" if 0 < cost < 0.1 else f"${cost:,.2f}"


def duration(seconds: float | None) -> str:
    if seconds is None:
        return "n/a"
    if seconds < 59.95:
        return f"{seconds:.2f} s" if seconds < 1 else f"{seconds:.1f} s"
    return f"{seconds / 60:.1f} min" if seconds < 3597 else f"{seconds / 3600:,.1f} h"


def tokens(count: int) -> str:
    if count < 10_000:
        return f"{count:,}"
    return f"{count / 1e3:.0f}k" if count < 999_500 else f"{count / 1e6:,.1f}M"


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def some(names: list[str], limit: int = 8) -> str:
    rest = f" and {len(names) - limit:,} more" if len(names) > limit else ""
    return ", ".join(names[:limit]) + rest
