"""The verdict on one attempt: a line of `results.jsonl`."""

from typing import Literal

from pydantic import Field

from pytest_unixbench._data.account import Kind
from pytest_unixbench._data.record import FORMAT, Record

Outcome = Literal["passed", "failed", "error"]
AttemptKey = tuple[str, str, int]
"""Challenge, model and attempt number: unique within a run."""

_MOST = 10**18  # a damaged file must not overflow a float

STOPS = {
    "finished": "the agent said that it was done",
    "max_steps": "ran out of steps",
    "max_time": "ran out of time",
    "max_cost": "reached the cost limit of one attempt",
    "context": "ran out of context",
    "empty_replies": "the model kept sending empty replies",
    "refused": "the model refused",
    "wrecked": "the agent wrecked its sandbox",
    "gave_up": "the person gave up",
    "unsupported": "the task needs something that is missing here",
    "budget": "the run's budget was spent",
    "provider_error": "the model's server failed",
    "sandbox_error": "the sandbox engine failed",
    "setup_error": "the challenge could not be set up",
    "agent_error": "the agent's own code broke",
    "crashed": "the worker process died",
    "stopped": "the run was stopped",
}
"""Each value of `Result.stop`, in words."""


class Check(Record):
    name: str
    """`endup`, `validate.py::test_name`, `validate.sh`, or `sandbox` for an unusable one."""
    outcome: Outcome
    summary: str = ""
    """One sentence on why it did not pass."""
    detail: str = ""
    """The diff, the explained assertion or the script's output."""
    rewards: dict[str, float] = {}
    """What a Harbor task's verifier wrote."""


def overall(rewards: dict[str, float]) -> float:
    """The one that is named `reward`, or else the mean."""
    return rewards.get("reward", sum(rewards.values()) / len(rewards))


class Usage(Record):
    input_tokens: int = Field(default=0, ge=0, le=_MOST)
    output_tokens: int = Field(default=0, ge=0, le=_MOST)
    cached_tokens: int = Field(default=0, ge=0, le=_MOST)
    reasoning_tokens: int = Field(default=0, ge=0, le=_MOST)
    cost: float | None = Field(default=0.0, ge=0, le=_MOST)
    """Dollars. None when the server did not say."""

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(
            input_tokens=self.input_tokens + other.input_tokens,
            output_tokens=self.output_tokens + other.output_tokens,
            cached_tokens=self.cached_tokens + other.cached_tokens,
            reasoning_tokens=self.reasoning_tokens + other.reasoning_tokens,
            cost=None if self.cost is None or other.cost is None else self.cost + other.cost,
        )


class Result(Usage):
    format: int = FORMAT
    challenge: str
    model: str
    """The agent's name, for an agent that uses no model."""
    agent: str
    attempt: int = Field(ge=0, le=_MOST)
    """Counted from 1."""
    seed: int
    outcome: Outcome
    stop: str
    """Why the agent ended: a key of `STOPS`."""
    reason: str = ""
    """Why the attempt failed or is an error, in one line."""
    steps: int = Field(default=0, ge=0, le=_MOST)
    seconds: float = Field(default=0.0, ge=0, le=_MOST)
    """The agent's own time: no set-up, validation or waiting out the provider's faults."""
    checks: list[Check] = []
    folder: str | None = Field(default=None, max_length=250)
    """Where the transcript is, relative to the run folder."""
    reward: float | None = None
    """Of a scored Harbor task, which is passed from 1 up."""
    graded_in_place: bool = False
    """Whether the task's format had its verifier run in the agent's container."""
    google_account: Kind | None = None
    diverged: str | None = None
    """In a regraded run: how the replay differed from the recording, if it did."""

    @property
    def key(self) -> AttemptKey:
        return (self.challenge, self.model, self.attempt)
