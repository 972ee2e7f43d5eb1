"""Run scripts and edits against a challenge, in as few sandboxes as will do."""

import base64
import inspect
import json
import posixpath
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from pytest_unixbench._agents.scripted import Script
from pytest_unixbench._agents.task import Task
from pytest_unixbench._attempt import Attempt
from pytest_unixbench._audit import probe
from pytest_unixbench._audit.material import watched_outside
from pytest_unixbench._audit.state import Edit, Files, is_outside
from pytest_unixbench._data.account import is_in_account
from pytest_unixbench._data.challenge import Challenge
from pytest_unixbench._data.errors import ChallengeError, SandboxError, ShellGone
from pytest_unixbench._data.result import Check, Outcome
from pytest_unixbench._data.run import Settings
from pytest_unixbench._data.snapshot import WORKSPACE, Entry, Snapshot
from pytest_unixbench._sandboxes.engine import Engine
from pytest_unixbench._sandboxes.sandbox import Sandbox
from pytest_unixbench._validation.grade import grade, verdict
from pytest_unixbench._validation.instance import Instance, inspects_sandbox, set_up

_BUILT_IN_SCRIPT_SECONDS = 30


@dataclass
class Trial:
    """One agent on one seed. Its sandbox is closed."""

    instance: Instance
    before: Files
    after: Files
    footprint: Files = field(default_factory=dict)
    """If surveyed: what set-up wrote outside the working directory, and its processes."""
    answer: str = ""
    outcome: Outcome = "error"
    reason: str = ""
    checks: list[Check] = field(default_factory=list)
    set_up_at: float = field(default_factory=time.monotonic)


class Trials:
    """Raises `ChallengeError` when set-up breaks, and `SandboxError` when the engine does."""

    def __init__(self, challenge: Challenge, engine: Engine, max_time: float | None) -> None:
        self.challenge, self._engine, self._max_time = challenge, engine, max_time
        self._kept: dict[tuple[str, int], Trial | ChallengeError] = {}
        self._is_live = inspects_sandbox(challenge)

    @property
    def edits_need_a_sandbox(self) -> bool:
        return self._is_live or self.challenge.validate_sh is not None

    def untouched(self, seed: int) -> Trial:
        return self._keep("untouched", seed, lambda: self.run(seed, watch=True, survey=True))

    def solved(self, seed: int) -> Trial:
        return self._keep("solved", seed, lambda: self.solve(seed))

    def solve(self, seed: int) -> Trial:
        return self.run(seed, self.challenge.solution or "", watch=True)

    def edited(self, seed: int, edit: Edit, *, after_solution: bool) -> Trial:
        """A validator that cannot look into the sandbox is given an edited snapshot instead."""
        if self._is_live or edit.script:
            solution = self.challenge.solution if after_solution else None
            return self.run(seed, solution or "", edit)
        base = self.solved(seed) if after_solution else self.untouched(seed)
        after = edit.applied(base.after)
        answer = base.answer if edit.answer is None else edit.answer
        inside = {path: entry for path, entry in after.items() if not is_outside(path)}
        account = {path: entry for path, entry in after.items() if is_in_account(path)}
        checks = grade(base.instance, Snapshot(inside, account=account), answer)
        return Trial(base.instance, base.before, after, {}, answer, *verdict(checks), checks)

    def run(
        self,
        seed: int,
        script: str = "",
        edit: Edit | None = None,
        *,
        watch: bool = False,
        survey: bool = False,
    ) -> Trial:
        """Only with `watch` does the trial hold what the script left."""
        max_time = _BUILT_IN_SCRIPT_SECONDS if edit and edit.script else self._max_time
        attempt = Attempt(self.challenge, "audit", 1, seed, Settings(max_time=max_time))
        watched = watched_outside(self.challenge) if watch else None
        with attempt.open_sandbox(self._engine) as sandbox:
            try:
                instance = set_up(self.challenge, seed, sandbox)
            except ChallengeError as error:
                raise ChallengeError(f"seed {seed}: {error}") from None
            before = instance.before.entries | (_probe(sandbox, watched) if watched else {})
            before |= instance.before.account
            trial = Trial(instance, before, before)
            if survey and self.challenge.setup is not None:
                trial.footprint = _probe(sandbox, [])
            with attempt.open_shell(sandbox) as shell:
                try:
                    agent = _Agent(trial, script, edit, watched)
                    result = attempt.run(instance, shell, agent, None)
                except ShellGone as error:
                    raise SandboxError(str(error)) from None
        trial.outcome, trial.reason, trial.checks = result.outcome, result.reason, result.checks
        return trial

    def _keep(self, kind: str, seed: int, make: Callable[[], Trial]) -> Trial:
        if (kind, seed) not in self._kept:
            try:
                self._kept[kind, seed] = make()
            except ChallengeError as error:
                self._kept[kind, seed] = error
        if isinstance(kept := self._kept[kind, seed], ChallengeError):
            raise kept
        return kept


@dataclass
class _Agent:
    """Runs a script, makes an edit, and notes in the trial what it left."""

    trial: Trial
    script: str
    edit: Edit | None
    watched: list[str] | None

    def run(self, task: Task) -> str:
        trial, edit, sandbox = self.trial, self.edit, self.trial.instance.sandbox
        for script in filter(None, (self.script, edit.script if edit else "")):
            trial.answer = Script(script).run(task)
        account = trial.instance.account
        if edit:
            _write(sandbox, {p: entry for p, entry in edit.files.items() if not is_in_account(p)})
            if account:
                account.put({p: entry for p, entry in edit.files.items() if is_in_account(p)})
            trial.answer = trial.answer if edit.answer is None else edit.answer
        elif self.script and self.watched is not None:
            outside = _probe(sandbox, self.watched) if self.watched else {}
            trial.after = (
                sandbox._snapshot().entries | outside | (account.read() if account else {})
            )
        return trial.answer


def _write(sandbox: Sandbox, edited: dict[str, Entry | None]) -> None:
    files = {posixpath.join(WORKSPACE, path): entry for path, entry in sorted(edited.items())}
    if gone := [path for path, entry in files.items() if not entry or entry.kind != "directory"]:
        listed = "".join(f"{path}\0" for path in gone).encode(errors="surrogateescape")
        sandbox.run(["xargs", "-0", "rm", "-rf", "--"], input=listed)
    if entries := {path.lstrip("/"): entry for path, entry in files.items() if entry}:
        sandbox._put("/", entries)


def _probe(sandbox: Sandbox, paths: list[str]) -> Files:
    command = ["python3", "-I", "-S", "-B", "-", *paths]
    ran = sandbox.run(command, cwd="/", input=inspect.getsource(probe), _trusted=True)
    try:
        return {
            path: Entry(kind, base64.b64decode(content), *facts)
            for path, (kind, content, *facts) in json.loads(ran.stdout).items()
        }
    except (ValueError, TypeError, AttributeError):
        raise ChallengeError(
            f"the audit needs a working python3 in the sandbox: {ran.stderr[-300:]}"
        ) from None
