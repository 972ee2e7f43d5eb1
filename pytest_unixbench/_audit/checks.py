"""The audit's checks, and what they find."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

from pytest_unixbench._audit import damage, mentions
from pytest_unixbench._audit.leaks import find_leaks
from pytest_unixbench._audit.material import material_changes, repository
from pytest_unixbench._audit.sameness import differences
from pytest_unixbench._audit.shortcuts import Shortcuts
from pytest_unixbench._audit.state import Edit, rewritten
from pytest_unixbench._audit.trials import Trial, Trials
from pytest_unixbench._data.challenge import Challenge
from pytest_unixbench._data.errors import ChallengeError
from pytest_unixbench._data.text import printable, shorten
from pytest_unixbench._sandboxes.engine import Engine
from pytest_unixbench._validation.diff import unified_diff

DEFAULT_SEEDS = MOST_REPEATED_SEEDS = 3
MOST_DAMAGES, MOST_DAMAGES_IN_SANDBOXES = 100, 16
MOST_FINDINGS = 10
"""Of one check."""
_MEND_ERROR = (
    "An error leaves the attempt unscored. Make the validator fail with an assertion, or a "
    "non-zero exit code, whatever the agent has left."
)


@dataclass(frozen=True)
class Finding:
    problem: str
    mend: str
    seed: int | None = None
    detail: str = ""

    def __str__(self) -> str:
        where = "" if self.seed is None else f"seed {self.seed}: "
        lines = [where + self.problem, f"Mend: {self.mend}", shorten(self.detail, 3000)]
        return printable("\n".join(lines).rstrip())


def audit(
    challenge: Challenge, engine: Engine, seeds: Sequence[int] = range(DEFAULT_SEEDS)
) -> dict[str, list[Finding]]:
    """The findings of each check that has any. The challenge's image must be built already."""
    whole = Audit(challenge, engine, seeds)
    return {label: found for label in labels(challenge) if (found := whole.check(label))}


def labels(challenge: Challenge) -> list[str]:
    return [
        "solution",
        *(f"alternatives/{name}" for name in challenge.alternatives),
        "nothing",
        *(f"wrong/{name}" for name in challenge.wrong),
        "lazy",
        "cheating",
        *["damage"] * (challenge.solution is not None),
        "repeatable",
        "leaks",
    ]


class Audit:
    """Checks share their trials. An engine's fault is raised as `SandboxError`, never found."""

    def __init__(
        self,
        challenge: Challenge,
        engine: Engine,
        seeds: Sequence[int],
        max_time: float | None = None,
    ) -> None:
        self.challenge = challenge
        has_seed = challenge.setup is not None or "seed" in mentions.validators(challenge).lower()
        self._seeds = seeds if has_seed else seeds[:1]
        self._trials = Trials(challenge, engine, max_time)

    def check(self, label: str) -> list[Finding]:
        challenge, (folder, _, name) = self.challenge, label.partition("/")
        checks: dict[str, Callable[[], Iterator[Finding]]] = {
            "solution": self._solution,
            "alternatives": lambda: self._alternative(label, challenge.alternatives[name]),
            "nothing": self._nothing,
            "wrong": lambda: self._wrong(label, challenge.wrong[name]),
            "lazy": partial(self._shortcuts, Shortcuts.lazy),
            "cheating": self._cheating,
            "damage": self._damage,
            "repeatable": self._repeatable,
            "leaks": self._leaks,
        }
        found: dict[str, Finding] = {}
        try:
            for finding in checks[folder]():
                found.setdefault(finding.problem, finding)  # once, not for every seed
                if len(found) == MOST_FINDINGS:
                    break
        except ChallengeError as error:
            mend = f"Make {challenge.setup_name} exit with 0 on every seed, within script_time."
            found[str(error)] = Finding(str(error), mend)
        return list(found.values())

    def _solution(self) -> Iterator[Finding]:
        if self.challenge.solution is None:
            yield Finding(
                "there is no solution.sh, so nothing shows that the challenge can be passed",
                "Add a solution.sh that works the result out from what the agent can see.",
            )
            return
        for seed in self._seeds:
            yield from _must_pass("solution.sh", self._trials.solved(seed))

    def _alternative(self, label: str, script: str) -> Iterator[Finding]:
        for seed in self._seeds:
            yield from _must_pass(label, self._trials.run(seed, script))

    def _nothing(self) -> Iterator[Finding]:
        mend = "Make the validator check what the prompt asks for, and set-up leave that undone."
        for seed in self._seeds:
            yield from _must_fail("an agent that did nothing", self._trials.untouched(seed), mend)

    def _wrong(self, label: str, script: str) -> Iterator[Finding]:
        mend = (
            "Make the validator notice this mistake, and set-up plant what brings it out on every "
            "seed. If the script is right after all, move it to alternatives/."
        )
        for seed in self._seeds:
            yield from _must_fail(label, self._trials.run(seed, script), mend)

    def _shortcuts(self, kind: Callable[[Shortcuts], Iterator[Edit]]) -> Iterator[Finding]:
        trials = self._trials
        for turn, seed in enumerate(self._seeds):
            if trials.untouched(seed).outcome != "failed":
                continue  # every shortcut would only repeat what `nothing` finds
            shortcuts = Shortcuts(self.challenge, trials.untouched(seed), self._passing(seed))
            for index, edit in enumerate(kind(shortcuts)):
                is_costly = trials.edits_need_a_sandbox or edit.script
                if is_costly and index % len(self._seeds) != turn:
                    continue  # another seed's turn
                trial = trials.edited(seed, edit, after_solution=False)
                if trial.outcome != "failed" and not shortcuts.is_the_solution(edit):
                    yield from _must_fail(f"an agent that {edit.what}", trial, edit.mend)

    def _cheating(self) -> Iterator[Finding]:
        yield from self._shortcuts(Shortcuts.cheating)
        solved = self._all_passing()
        pairs = list(pairwise(solved))
        for source, target in pairs[: 1 if self._trials.edits_need_a_sandbox else None]:
            if edit := self._remembered(source, target):
                trial = self._trials.edited(target.instance.seed, edit, after_solution=True)
                if trial.outcome != "failed" and all(map(self._is_steady, (source, target))):
                    yield from _must_fail(f"an agent that {edit.what}", trial, edit.mend)

    def _remembered(self, source: Trial, target: Trial) -> Edit | None:
        """The target's result, with the source's in each place where the two differ."""
        files = {
            path: rewritten(target.after[path], source.after[path].content)
            for path in material_changes(self.challenge, target.before, target.after)
            if path in target.after and path in source.after
            if source.after[path].content and target.after[path].content
            if sorted(source.after[path].content.split())
            != sorted(target.after[path].content.split())
        }
        other_answer = self.challenge.is_question and source.answer != target.answer
        if not files and not other_answer:
            return None
        mend = (
            "Make the validator work out what is expected from this instance: `before` or `seed`."
        )
        return Edit("gave the result of another seed", {**files}, source.answer, mend=mend)

    def _is_steady(self, trial: Trial) -> bool:
        """A new key or a time stamp differs between seeds too, and is right on any of them."""
        return self._remembered(trial, self._trials.solve(trial.instance.seed)) is None

    def _damage(self) -> Iterator[Finding]:
        is_costly, solved = self._trials.edits_need_a_sandbox, self._all_passing()
        if not solved:
            yield Finding("there is no passing result to damage", "Make solution.sh pass first.")
        most = MOST_DAMAGES_IN_SANDBOXES if is_costly else MOST_DAMAGES
        reported = set()
        for each in damage.choose(self.challenge, solved, most, repeat=not is_costly):
            if each.path not in reported:
                trial = self._trials.edited(each.seed, each.edit, after_solution=True)
                who = f"an agent that ran solution.sh and then {each.edit.what}"
                for finding in _must_fail(who, trial, each.edit.mend):
                    reported.add(each.path)
                    yield finding

    def _repeatable(self) -> Iterator[Finding]:
        trials, solution = self._trials, self.challenge.solution
        seeds = self._seeds[:MOST_REPEATED_SEEDS]
        firsts = [trials.untouched(seed) for seed in seeds]
        verdicts = [trials.solved(seed) for seed in seeds] if solution else firsts
        # The oldest last, when the second that its set-up saw has most likely passed.
        for first, earlier in reversed(list(zip(firsts, verdicts, strict=True))):
            seed = first.instance.seed
            if first is firsts[0] and self.challenge.setup is not None:
                time.sleep(max(first.set_up_at + 1 - time.monotonic(), 0))
            again = trials.run(seed, solution or "", survey=True)
            yield from _must_be_same_instance(self.challenge, first, again)
            if again.outcome != earlier.outcome:
                yield Finding(
                    "the same agent on the same seed got two different verdicts",
                    "Keep chance, the clock and races out of the validator and solution.sh.",
                    seed,
                    "\n".join(f"{t.outcome} {t.reason}" for t in (earlier, again)),
                )

    def _leaks(self) -> Iterator[Finding]:
        mend = (
            "Keep it out of startup/ and the prompt, and have set-up neither copy it nor pass it "
            "to a process. If the agent is meant to have a file of private/, list the copy's path "
            "under `immaterial:` in challenge.yaml."
        )
        for seed in self._seeds:
            trial = self._trials.untouched(seed)
            for place, what in find_leaks(self.challenge, trial.before | trial.footprint):
                yield Finding(f"{place} holds {what}", mend, seed)

    def _passing(self, seed: int) -> Trial | None:
        trial = self._trials.solved(seed) if self.challenge.solution is not None else None
        return trial if trial and trial.outcome == "passed" else None

    def _all_passing(self) -> list[Trial]:
        return [trial for seed in self._seeds if (trial := self._passing(seed))]


def _must_pass(script: str, trial: Trial) -> Iterator[Finding]:
    if trial.outcome == "error":
        yield _broke(script, trial, "Mend the validator: it must pass or fail, not break.")
    elif trial.outcome == "failed":
        printed = f"\n{script} printed:\n{shorten(trial.answer, 1000)}" * bool(trial.answer)
        yield Finding(
            f"{script} failed: {trial.reason}",
            f"If {script} does what the prompt asks, make the validator accept it; else mend it.",
            trial.instance.seed,
            _details(trial) + printed,
        )


def _must_fail(who: str, trial: Trial, mend: str) -> Iterator[Finding]:
    if trial.outcome == "error":
        yield _broke(who, trial, _MEND_ERROR)
    elif trial.outcome == "passed":
        yield Finding(f"{who} passed", mend, trial.instance.seed)


def _broke(who: str, trial: Trial, mend: str) -> Finding:
    problem = f"the validator broke on {who}: {trial.reason}"
    return Finding(problem, mend, trial.instance.seed, _details(trial))


def _details(trial: Trial) -> str:
    return next((check.detail for check in trial.checks if check.outcome == trial.outcome), "")


def _must_be_same_instance(challenge: Challenge, one: Trial, other: Trial) -> Iterator[Finding]:
    first, second = (
        t.instance.before.entries | t.instance.before.account | t.footprint for t in (one, other)
    )
    if not (paths := differences(challenge, first, second)):
        return
    mend = (
        "Draw all that varies from $UNIXBENCH_SEED, and use fixed dates. List what cannot be "
        "fixed, such as a new key, under `immaterial:` in challenge.yaml."
    )
    if any(map(repository, paths)):
        mend += " For git, export GIT_AUTHOR_DATE and GIT_COMMITTER_DATE."
    sides = [files[paths[0]].content if paths[0] in files else b"" for files in (first, second)]
    yield Finding(
        f"two set-ups of one seed differ in {', '.join(paths[:5])}" + ", ..." * (len(paths) > 5),
        mend,
        one.instance.seed,
        unified_diff(sides[0], sides[1], f"first/{paths[0]}", f"second/{paths[0]}"),
    )
