"""What a reader must know before trusting the scores. Every kind of report shows these."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from pytest_unixbench._data.text import one_line
from pytest_unixbench._reports.scores import Row, differing_settings, run_id, setting_text
from pytest_unixbench._reports.words import dollars, plural, some
from pytest_unixbench._runs.saved import SavedRun

MAX_PROBLEMS = 20


def caveats(runs: Sequence[SavedRun], rows: Sequence[Row]) -> list[str]:
    found = [*_copies(runs), *_shards(runs), *_pooling(rows), *mismatches(rows), *_coverage(rows)]
    found += [*_other_formats(rows), *_accounts(rows), *_replaced(rows), *damage(runs)]
    return [one_line(text, 1000) for text in found]


def mismatches(rows: Sequence[Row]) -> Iterator[str]:
    """How the rows differ in more than the model."""
    if names := versioned_challenges(rows):
        yield (
            f"The runs have different versions of {plural(len(names), 'challenge')}, which are "
            f"neither pooled nor paired: {some(names)}."
        )
    infos = [run.info for row in rows for run in row.runs if run.info]
    if names := _with_several(pair for info in infos for pair in info.images.items()):
        yield f"The runs used different recipes for an image: {some(names)}."
    servers = [(row.model, run.info) for row in rows for run in row.runs if run.info]
    if names := _with_several((model, info.settings.api_base or "") for model, info in servers):
        yield f"One name may stand for different models, being on different servers: {some(names)}."
    for name in differing_settings(rows):
        values = dict.fromkeys(setting_text(row, name) for row in rows)
        yield f"The settings differ: {' against '.join(values)}."
    for row in rows:
        if diverged := sum(result.diverged is not None for result in row.results):
            yield f"{row.label}: {plural(diverged, 'replay')} differed from the recording."


def damage(runs: Sequence[SavedRun]) -> Iterator[str]:
    for run in {id(run): run for run in runs}.values():
        name = run.path.resolve().name
        if run.info is None:
            yield f"{name}: its settings, challenge versions and missing attempts are unknown."
        problems = list(dict.fromkeys(run.problems))
        for problem in problems[:MAX_PROBLEMS]:
            yield f"{name}: could not read {problem}"
        if len(problems) > MAX_PROBLEMS:
            yield f"{name}: could not read {len(problems) - MAX_PROBLEMS:,} more lines or files."


def versioned_challenges(rows: Sequence[Row]) -> list[str]:
    return _with_several(pair for row in rows for pair in row.digests.items())


def _with_several(digests: Iterable[tuple[str, str]]) -> list[str]:
    versions = defaultdict(set)
    for name, digest in digests:
        versions[name].add(digest)
    return sorted(name for name, seen in versions.items() if len(seen) > 1)


def _copies(runs: Sequence[SavedRun]) -> Iterator[str]:
    copies = defaultdict(list)
    for run in runs:
        copies[run_id(run)].append(run.path.resolve().name)
    for names in copies.values():
        if len(names) > 1:
            yield (
                f"The same run was given {len(names)} times ({some(names)}). "
                "Each attempt counts once, as the last copy has it."
            )


def _shards(runs: Sequence[SavedRun]) -> Iterator[str]:
    for run in runs:
        if run.info and (shard := run.info.shard) and shard.count > 1:
            yield (
                f"{run.path.resolve().name} is only shard {shard.index}/{shard.count} of a run: "
                "`unixbench merge` makes the whole."
            )


def _pooling(rows: Sequence[Row]) -> Iterator[str]:
    for row in rows:
        names = {run_id(run): run.path.resolve().name for run in row.runs}
        if len(names) > 1:
            listed = some(list(names.values()))
            yield f"{row.label} pools {len(names)} runs with the same settings: {listed}."


def _replaced(rows: Sequence[Row]) -> Iterator[str]:
    for row in rows:
        runs = {run_id(run): run for run in row.runs}.values()
        tries = [each for run in runs for each in run.replaced if each.model == row.model]
        if cost := sum(each.cost or 0 for each in tries):
            yield (
                f"{row.label}: the cost leaves out {dollars(cost)} for "
                f"{plural(len(tries), 'error')} that a later try replaced."
            )


def _other_formats(rows: Sequence[Row]) -> Iterator[str]:
    for row in rows:
        scored = [result for result in row.results if result.outcome != "error"]
        if count := sum(result.graded_in_place for result in scored):
            yield (
                f"{row.label}: {plural(count, 'attempt')} graded in place, as the task's format "
                "has it: in the agent's own container, where an agent can interfere."
            )
        rewards = [result.reward for result in scored if result.reward is not None]
        if any(reward not in (0, 1) for reward in rewards):
            yield (
                f"{row.label}: the score counts only a full reward as a pass. The mean reward of "
                f"{plural(len(rewards), 'attempt')} is {sum(rewards) / len(rewards):.3g}."
            )


def _accounts(rows: Sequence[Row]) -> Iterator[str]:
    for row in rows:
        kinds = Counter(r.google_account for r in row.results if r.outcome != "error")
        for kind in ("simulated", "live"):
            if kinds[kind]:
                yield f"{row.label}: {plural(kinds[kind], 'attempt')} on a {kind} Google account."


def _coverage(rows: Sequence[Row]) -> Iterator[str]:
    everything = {name for row in rows for name in row.by_challenge}
    for row in rows:
        if row.tallies and (absent := sorted(everything - row.tallies.keys())):
            yield (
                f"{row.label} is scored on {len(row.tallies):,} of {len(everything):,} "
                f"challenges. It has no scored attempt at {some(absent, 5)}."
            )
