"""One attempt: set up, act, validate."""

import contextlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from pytest_unixbench._agents.clock import Clock
from pytest_unixbench._agents.task import (
    RECORDED_CHARACTERS,
    Agent,
    Allowance,
    ContextOverflow,
    Task,
)
from pytest_unixbench._data import errors, extras
from pytest_unixbench._data.account import Account, Kind
from pytest_unixbench._data.challenge import Challenge
from pytest_unixbench._data.foreign import ContainerTask, StudioTask
from pytest_unixbench._data.result import STOPS, AttemptKey, Check, Outcome, Result, Usage, overall
from pytest_unixbench._data.run import Settings
from pytest_unixbench._data.text import one_line, shorten
from pytest_unixbench._data.transcript import End, Event, Note, Start
from pytest_unixbench._models.model import Model
from pytest_unixbench._models.server import hide_keys
from pytest_unixbench._runs.folder import AttemptFolder, now
from pytest_unixbench._runs.purse import Purse
from pytest_unixbench._sandboxes.engine import Engine
from pytest_unixbench._sandboxes.images import image_for
from pytest_unixbench._sandboxes.sandbox import Sandbox
from pytest_unixbench._shell.shell import AgentShell
from pytest_unixbench._validation.diff import list_changes
from pytest_unixbench._validation.grade import grade, verdict
from pytest_unixbench._validation.instance import Instance, set_up, work_of

_STOP_OF_ERROR = (
    (errors.BudgetSpent, "budget"),
    (errors.RunStopped, "stopped"),
    (errors.ProviderError, "provider_error"),
    (errors.SandboxError | errors.ShellGone, "sandbox_error"),
    (errors.Unsupported, "unsupported"),
    (errors.ChallengeError, "setup_error"),
)


@dataclass
class Attempt:
    challenge: Challenge
    model: str
    number: int
    seed: int
    settings: Settings
    folder: AttemptFolder | None = None
    purse: Purse | None = None
    on_event: Callable[[Event], None] | None = None
    confirm: Callable[[str, str], str | None] | None = None

    def __post_init__(self) -> None:
        self._task: Task | None = None
        self._stop, self._seconds = "", 0.0

    @property
    def key(self) -> AttemptKey:
        return (self.challenge.name, self.model, self.number)

    def run_alone(self, engine: Engine, agent: Agent, model: Model | None = None) -> Result:
        """With no fixtures, as in regrading."""
        try:
            with self.open_sandbox(engine) as sandbox:
                instance = set_up(self.challenge, self.seed, sandbox)
                with self.open_shell(sandbox) as shell:
                    return self.run(instance, shell, agent, model)
        except errors.RunStopped:
            raise
        except errors.UnixbenchError as error:
            return self.unscored(error)

    def open_sandbox(self, engine: Engine) -> Sandbox:
        challenge, added = self.challenge, self.settings.agent_image
        if isinstance(challenge, ContainerTask):
            from pytest_unixbench._sandboxes.task_containers import open_environment

            return open_environment(engine, challenge.environment, challenge.agent_user, added)
        image = image_for(challenge.metadata.image, challenge.folder, added)
        return Sandbox(engine, image, challenge.metadata.limits, challenge.metadata.network)

    def open_shell(self, sandbox: Sandbox) -> AgentShell:
        record = self.folder.recording if self.folder else None
        seat = sandbox._seat
        user = seat.user or self.challenge.metadata.user
        return AgentShell(seat.workdir, sandbox=sandbox, user=user, env=seat.env, record=record)

    def run(
        self, instance: Instance, shell: AgentShell, agent: Agent, model: Model | None
    ) -> Result:
        """Raises when nothing was learned about the agent: `unscored` makes that a result."""
        sandbox, account, metadata = instance.sandbox, instance.account, self.challenge.metadata
        self._log(Start(**self._identity(), prompt=self.challenge.prompt, time=now()))
        clock = Clock(
            self.settings.max_time or metadata.max_time,
            on_expiry=lambda: _try(sandbox._freeze),
            on_reprieve=sandbox._thaw,
        )
        max_steps = self.settings.max_steps or metadata.max_steps
        allowance = Allowance(max_steps, self.settings.max_cost, clock, self.purse)
        self._task = Task(
            self.challenge.prompt, shell, model, allowance, self._log, sandbox, self.confirm
        )
        if metadata.visual:
            save = self.folder.save_screenshot if self.folder else lambda *_: None
            self._task._screen = extras.load("desktop", "screen").Screen(self._task, metadata, save)
            self._task._has_shell = metadata.shell
        try:
            answer = self._act(agent, self._task, clock)
            with clock.held():
                if account:
                    account.shut()
                after = work_of(self.challenge, sandbox, account)
                # Services may answer the validator after the deadline; nothing else goes on.
                # Another format's checks are ordinary processes, which that would stop too.
                steps = () if instance.own_checks else (sandbox._freeze, sandbox._thaw_services)
                clock.on_expiry = lambda: _try(*steps)
                sandbox._thaw_services()
            if after.entries:
                self._log(list_changes(instance.before, after))
            gave_up = [Check(name="person", outcome="failed", summary="there is nothing to grade")]
            checks = gave_up if self._stop == "gave_up" else grade(instance, after, answer)
            if verdict(checks)[0] == "failed":
                sandbox._check_alive()
                checks += self._faults_of(account) if account else []
        except (errors.SandboxWrecked, errors.ShellGone) as error:
            with contextlib.suppress(errors.SandboxWrecked):
                sandbox._check_alive()  # a shell is also gone when the engine has taken it away
            if not (shell.history or self._task._has_used_screen):  # the agent cannot have done it
                raise errors.SandboxError(str(error)) from None
            self._stop = "wrecked"
            checks = [Check(name="sandbox", outcome="failed", summary=one_line(str(error), 400))]
        finally:
            clock.close()
        outcome, reason = verdict(checks)
        if outcome == "failed" and self._stop not in ("finished", "wrecked"):
            reason = f"{STOPS[self._stop]}; {reason}"
        return self._result(outcome, self._stop, reason, checks)

    def unscored(self, error: BaseException) -> Result:
        stops = [stop for kind, stop in _STOP_OF_ERROR if isinstance(error, kind)]
        stop = stops[0] if stops else "agent_error" if self._task else "setup_error"
        known = isinstance(error, errors.UnixbenchError)
        reason = str(error) if known else f"{type(error).__name__}: {error}"
        return self._result("error", stop, hide_keys(reason), [])

    def _act(self, agent: Agent, task: Task, clock: Clock) -> str:
        try:
            answer, self._stop = str(agent.run(task) or ""), "finished"
            task._check_time()
        except errors.LimitReached as limit:
            answer, self._stop = task._last_message, limit.stop
        except ContextOverflow:
            if not task.steps:
                raise
            answer, self._stop = task._last_message, "context"
        finally:
            self._seconds = min(clock.elapsed, clock.limit)
            task.shell._supervisor = None
        task._check_answered()
        self._log(End(stop=self._stop, answer=shorten(answer, 10 * RECORDED_CHARACTERS)))
        return answer

    def _faults_of(self, account: Account) -> list[Check]:
        """What may have made the agent fail."""
        for refusal in account.not_built:
            self._log(Note(step=self._task.steps if self._task else 0, text=refusal))
        return [Check(name="account", outcome="error", summary=account.fault)] * bool(account.fault)

    def _result(self, outcome: Outcome, stop: str, reason: str, checks: list[Check]) -> Result:
        rewards = next((check.rewards for check in checks if check.rewards), None)
        own = self.challenge if isinstance(self.challenge, ContainerTask) else None
        is_live = isinstance(self.challenge, StudioTask) and self.challenge.is_live
        kind: Kind = "live" if is_live else "simulated"
        return Result(
            reward=overall(rewards) if rewards else None,
            graded_in_place=bool(checks and own and not own.verifier.apart),
            google_account=kind if self.challenge.metadata.google else None,
            **self._identity(),
            **(self._task._usage if self._task else Usage()).model_dump(),
            outcome=outcome,
            stop=stop,
            reason=one_line(reason, 600),
            steps=self._task.steps if self._task else 0,
            seconds=round(self._seconds, 3),
            checks=checks,
            folder=self.folder.name if self.folder else None,
        )

    def _identity(self) -> dict[str, Any]:
        names = {
            "challenge": self.challenge.name,
            "model": self.model,
            "agent": self.settings.agent,
        }
        return {**names, "attempt": self.number, "seed": self.seed}

    def _log(self, event: Event) -> None:
        if self.folder:
            self.folder.log(event)
        if self.on_event:
            self.on_event(event)


def _try(*steps: Callable[[], None]) -> None:
    """In the clock's thread. If the sandbox has died, the attempt's own next call finds that."""
    with contextlib.suppress(errors.SandboxError):
        for step in steps:
            step()
