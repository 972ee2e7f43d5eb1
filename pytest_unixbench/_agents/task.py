"""What an agent is given. Limits, retries, cost and the transcript all pass through here."""

import random
import time
import uuid
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Protocol

from pytest_unixbench._agents.clock import Clock
from pytest_unixbench._data.errors import (
    LimitReached,
    ProviderError,
    RunStopped,
    UsageError,
)
from pytest_unixbench._data.result import Usage
from pytest_unixbench._data.text import shorten
from pytest_unixbench._data.transcript import Action, Event, Note, Reply
from pytest_unixbench._models.faults import Fault
from pytest_unixbench._models.model import Message, Model
from pytest_unixbench._models.reply import ModelReply
from pytest_unixbench._runs.purse import Purse
from pytest_unixbench._shell.result import CommandResult
from pytest_unixbench._shell.shell import AgentShell, Kind

RECORDED_CHARACTERS = 100_000
"""Of one output or reply, in the transcript. Commands are kept whole, for replays."""
_FIRST_BACKOFF, _LONGEST_BACKOFF, _LONGEST_RETRY_AFTER = 0.5, 60, 600
_MOST_TIMEOUTS = 2


class Agent(Protocol):
    def run(self, task: "Task") -> str | None:
        """Do the task, and return the last message: the answer, if the task is a question."""


class ContextOverflow(ProviderError):
    """The conversation no longer fits. Shorten it and ask again."""


class ToolsUnsupported(ProviderError):
    """The model takes no tools."""


@dataclass(frozen=True)
class Allowance:
    max_steps: int
    max_cost: float | None
    clock: Clock
    purse: Purse | None


class Task:
    """Past a limit, `ask` and the shell raise an exception that ends the agent; let it pass."""

    def __init__(
        self,
        prompt: str,
        shell: AgentShell,
        model: Model | None,
        allowance: Allowance,
        log: Callable[[Event], None],
        check_sandbox: Callable[[], None],
    ) -> None:
        self.prompt = prompt
        self.shell = shell
        self._model, self._allowance, self._clock = model, allowance, allowance.clock
        self._log, self._check_sandbox = log, check_sandbox
        self._replies = self._commands = 0
        self._usage = self._step_usage = Usage()
        self._last_message = ""
        shell._supervisor = self._supervise

    @property
    def steps(self) -> int:
        """The model's replies so far or, for an agent with no model, its commands."""
        return self._replies if self._model else self._commands

    @property
    def seconds_left(self) -> float:
        return self._clock.left

    def ask(self, messages: list[Message], tools: list[Message] | None = None) -> ModelReply:
        """One step: the model's reply to chat messages, with passing faults waited out."""
        if self._model is None:
            raise UsageError("this agent asks a model, but none is named: add --model")
        self._check_limits()
        timeouts = retry = 0
        while True:
            began = self._clock.elapsed
            reply = self._request(self._model, messages, tools)
            if isinstance(reply, ModelReply):
                break
            self._clock.set_back(began)
            timeouts += reply.kind == "timeout"
            give_up = retry >= self._model.settings.max_retries or timeouts >= _MOST_TIMEOUTS
            self._wait_out(reply, retry, give_up)
            retry += 1
        self._replies += 1
        self._log(
            Reply(
                step=self._replies,
                text=shorten(reply.text, RECORDED_CHARACTERS),
                reasoning=shorten(reply.reasoning, RECORDED_CHARACTERS),
                calls=reply.calls,
                finish_reason=reply.finish_reason,
                provider=reply.provider,
                usage=self._step_usage,
                seconds=round(self._clock.elapsed - began, 3),
            )
        )
        self._step_usage = Usage()
        self._check_time()
        self._last_message = reply.text
        return reply

    def note(self, text: str) -> None:
        """Add a remark to the transcript."""
        self._log(Note(step=self.steps, text=text))

    def _check_limits(self) -> None:
        self._check_time()
        limit, cost = self._allowance.max_cost, self._usage.cost
        if self._replies >= self._allowance.max_steps:
            raise LimitReached("max_steps")
        if limit is not None and cost is not None and cost >= limit - 1e-12:
            raise LimitReached("max_cost")

    def _check_time(self) -> None:
        if not self._clock.left:
            raise LimitReached("max_time")

    def _check_run(self) -> None:
        if self._allowance.purse and (reason := self._allowance.purse.stop_reason):
            raise RunStopped(reason)

    def _request(
        self, model: Model, messages: list[Message], tools: list[Message] | None
    ) -> ModelReply | Fault:
        purse = self._allowance.purse
        with ExitStack() as turn:
            with self._clock.paused():
                turn.enter_context(model.turn())
            if purse:
                purse.check()
            self._check_sandbox()
            # Only waiting past the deadline tells a slow model from a provider that hangs.
            timeout = self._clock.left + max(self._clock.limit, 10)
            timeout = min(timeout, model.settings.request_timeout)
            reply, usage = model.request(messages, tools, timeout, self._check_run)
        self._usage += usage
        self._step_usage += usage
        if purse and usage.cost:
            purse.pay(usage.cost)
        if usage.cost is None and (model.settings.budget, model.settings.max_cost) != (None, None):
            raise RunStopped(
                f"the server of {model.name} reports no cost, so --budget and --max-cost cannot "
                "hold. Leave them out."
            )
        return reply

    def _wait_out(self, fault: Fault, retry: int, give_up: bool) -> None:
        assert self._model is not None
        match fault.kind:
            case "fatal":
                raise RunStopped(f"{self._model.name}: {fault.message}")
            case "overflow":
                raise ContextOverflow(fault.message)
            case "no_tools":
                raise ToolsUnsupported(fault.message)
            case "refusal":
                raise LimitReached("refused")
        if fault.kind == "rejected" or give_up or fault.retry_after > _LONGEST_RETRY_AFTER:
            tries = f", after {retry + 1} tries" if retry else ""
            raise ProviderError(f"the model's server failed{tries}: {fault.message}")
        backoff = min(_FIRST_BACKOFF * 2 ** min(retry, 20), _LONGEST_BACKOFF)
        pause = max(backoff * random.uniform(0.75, 1.25), fault.retry_after)
        self.note(f"Trying again in {pause:.1f} s, not charged to the agent: {fault.message}")
        with self._clock.paused():
            until = time.monotonic() + pause
            while (left := until - time.monotonic()) > 0:
                time.sleep(min(left, 0.5))
                self._check_run()

    def _supervise(
        self,
        kind: Kind,
        text: str,
        timeout: float | None,
        act: Callable[[float | None], CommandResult],
    ) -> CommandResult:
        with self._clock.held():  # freezing the sandbox halfway would look like a stuck shell
            self._check_time()
            began, left = self._clock.elapsed, self._clock.left
            self._commands += kind == "run"
            result = CommandResult(uuid.uuid4(), text, "", None, "running")
            try:
                result = act(left if timeout is None else min(timeout, left))
            finally:  # a command that wrecked the sandbox belongs in the transcript too
                self._log(
                    Action(
                        step=self.steps,
                        kind=kind,
                        input=text,
                        output=shorten(result.output, RECORDED_CHARACTERS),
                        late_output=shorten(result.late_output, RECORDED_CHARACTERS),
                        exit_code=result.exit_code,
                        status=result.status,
                        waiting=result.waiting,
                        at=round(began, 3),
                        seconds=round(self._clock.elapsed - began, 3),
                    )
                )
        self._check_time()
        return result
