"""`unixbench compare`: say whether two models or runs differ beyond noise."""

import argparse
from pathlib import Path

from pytest_unixbench._data.errors import UsageError
from pytest_unixbench._reports.caveats import damage
from pytest_unixbench._reports.comparison import Comparison
from pytest_unixbench._reports.scores import Row, changed, label, scores
from pytest_unixbench._reports.terminal import comparison_text
from pytest_unixbench._reports.words import some
from pytest_unixbench._runs.saved import SavedRun


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("first", type=Path, metavar="A", help="a run folder")
    parser.add_argument(
        "second", type=Path, metavar="B", nargs="?", help="another; without it, two models of A"
    )
    parser.add_argument(
        "--model",
        action="append",
        default=[],
        metavar="NAME",
        help="once: this model in both runs; twice: A's model, then B's",
    )


def run(arguments: argparse.Namespace) -> int:
    first = SavedRun.read(arguments.first)
    second = SavedRun.read(arguments.second) if arguments.second else first
    texts = []
    for models in _pairs(first, second, arguments.model):
        comparison = Comparison(_row(first, models[0]), _row(second, models[1]))
        _check(comparison)
        label([comparison.first, comparison.second])
        texts.append(comparison_text(comparison))
    print("\n\n\n".join(texts))
    return 0


def _pairs(first: SavedRun, second: SavedRun, chosen: list[str]) -> list[tuple[str, str]]:
    """The models to compare: those chosen, the only two, or each with its namesake."""
    if len(chosen) > 2:
        raise UsageError("give --model at most twice")
    if chosen:
        return [(chosen[0], chosen[-1])]
    ours, theirs = _models(first), _models(second)
    if first is second:
        if len(ours) == 2:
            return [(ours[0], ours[1])]
        if len(ours) == 1:
            raise UsageError(f"{first.path} has only {ours[0]}: give a second run")
        raise UsageError(f"choose two with --model A --model B: {first.path} has {some(ours)}")
    if len(ours) == len(theirs) == 1:
        return [(ours[0], theirs[0])]
    if shared := [(model, model) for model in ours if model in theirs]:
        return shared
    raise UsageError(
        f"choose with --model A --model B: {first.path} has {some(ours)}, "
        f"and {second.path} has {some(theirs)}"
    )


def _models(run: SavedRun) -> list[str]:
    if not (models := sorted(row.model for row in scores([run]))):
        raise UsageError(" ".join([f"{run.path} has no attempts.", *damage([run])]))
    return models


def _row(run: SavedRun, model: str) -> Row:
    for row in scores([run]):
        if row.model == model:
            return row
    raise UsageError(f"{run.path} has no model {model}: it has {some(_models(run))}")


def _check(comparison: Comparison) -> None:
    first, second = comparison.first, comparison.second
    if first.model == second.model and first.runs[0].path.samefile(second.runs[0].path):
        raise UsageError(f"both sides are the same attempts of {first.model}, from the same run")
    if not comparison.pairs:
        versions = changed(first.digests, second.digests)
        raise UsageError(
            f"nothing to compare: the runs have different versions of {some(versions)}"
            if versions
            else "nothing to compare: no challenge has a scored attempt on both sides"
        )
