"""Get a reply out of a model: wait out the provider's faults, and keep within the money."""

import random
import time
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass

from pytest_unixbench._agents.clock import Clock
from pytest_unixbench._data.errors import LimitReached, ProviderError, RunStopped
from pytest_unixbench._data.result import Usage
from pytest_unixbench._models.faults import Fault
from pytest_unixbench._models.model import Message, Model
from pytest_unixbench._models.reply import ModelReply
from pytest_unixbench._runs.purse import Purse

_FIRST_BACKOFF, _LONGEST_BACKOFF, _LONGEST_RETRY_AFTER = 0.5, 60, 600
_MOST_TIMEOUTS = 2
_LEAST_GRACE = 10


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


class Caller:
    def __init__(
        self,
        model: Model,
        allowance: Allowance,
        note: Callable[[str], None],
        check_sandbox: Callable[[], None],
    ) -> None:
        self.model = model
        self.usage = Usage()
        """Of every call so far, faults included."""
        self._unreported = Usage()
        self._cost_of_replies = 0.0
        self._clock, self._purse = allowance.clock, allowance.purse
        self._max_cost = allowance.max_cost
        self._note, self._check_sandbox = note, check_sandbox

    def ask(self, messages: list[Message], tools: list[Message] | None) -> tuple[ModelReply, Usage]:
        """The usage includes that of the faults since the last reply."""
        tries = timeouts = 0
        self._check_cost()
        while True:
            began = self._clock.elapsed
            reply = self._request(messages, tools)
            if isinstance(reply, ModelReply):
                usage, self._unreported = self._unreported, Usage()
                return reply, usage
            self._clock.set_back(began)
            tries, timeouts = tries + 1, timeouts + (reply.kind == "timeout")
            self._raise_unless_passing(reply)
            if (
                reply.kind == "rejected"
                or reply.retry_after > _LONGEST_RETRY_AFTER
                or tries > self.model.settings.max_retries
                or timeouts >= _MOST_TIMEOUTS
            ):
                after = f", after {tries} tries" if tries > 1 else ""
                raise ProviderError(f"the model's server failed{after}: {reply.message}")
            self._check_cost()
            self._wait_out(reply, tries)

    def _check_cost(self) -> None:
        if self._max_cost is None:
            return
        limit = self._max_cost - 1e-12
        if self._cost_of_replies >= limit:
            raise LimitReached("max_cost")
        if (self.usage.cost or 0) >= limit:  # not the agent's doing, so not its failure
            raise ProviderError("calls that failed but were billed used up the rest of --max-cost")

    def _check_run(self) -> None:
        if self._purse and (reason := self._purse.stop_reason):
            raise RunStopped(reason)

    def _request(self, messages: list[Message], tools: list[Message] | None) -> ModelReply | Fault:
        model, clock = self.model, self._clock
        with ExitStack() as held:
            with clock.paused():
                held.enter_context(model.turn())
                expected = held.enter_context(self._purse.reserve(model.name)) if self._purse else 0
                self._check_sandbox()
            # Only waiting past the deadline tells a slow model from a provider that hangs.
            timeout = clock.left + max(clock.limit, _LEAST_GRACE)
            timeout = min(timeout, model.settings.request_timeout)
            reply, usage = model.request(messages, tools, timeout, self._check_run)
            self.usage += usage
            self._unreported += usage
            if isinstance(reply, ModelReply):
                self._cost_of_replies += usage.cost or 0
            if usage.cost is None and (model.settings.budget or self._max_cost):
                raise self._stop("it reports no cost, so --budget and --max-cost cannot hold")
            if self._purse and isinstance(reply, ModelReply):
                self._purse.pay(usage.cost or 0, price_of=model.name)
            elif self._purse and isinstance(reply, Fault):
                # A call that we gave up on is probably billed, and we never learn for how much.
                self._purse.pay(expected if reply.kind == "timeout" else usage.cost or 0)
        return reply

    def _raise_unless_passing(self, fault: Fault) -> None:
        match fault.kind:
            case "fatal":
                raise self._stop(fault.message)
            case "overflow":
                raise ContextOverflow(fault.message)
            case "no_tools":
                raise ToolsUnsupported(fault.message)
            case "refusal":
                raise LimitReached("refused")

    def _stop(self, why: str) -> RunStopped:
        reason = f"{self.model.name}: {why}"
        if self._purse:
            self._purse.stop(reason)
        return RunStopped(reason)

    def _wait_out(self, fault: Fault, tries: int) -> None:
        backoff = min(_FIRST_BACKOFF * 2 ** (tries - 1), _LONGEST_BACKOFF)
        pause = max(backoff * random.uniform(0.75, 1.25), fault.retry_after)
        with self._clock.paused():
            self._note(f"Trying again in {pause:.1f} s, not charged to the agent: {fault.message}")
            until = time.monotonic() + pause
            while (left := until - time.monotonic()) > 0:
                time.sleep(min(left, 0.25))
                self._check_run()
