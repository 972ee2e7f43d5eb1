"""What a run was asked to do, and with what: `run.json`."""

from typing import Literal

from pydantic import Field

from pytest_unixbench._data.limits import MOST_SHARDS
from pytest_unixbench._data.record import FORMAT, Record


class Settings(Record):
    """The options of a run. Each field is the flag of the same name, but `models` is `--model`."""

    models: list[str] = []
    agent: str = "shell"
    api_base: str | None = None
    sandbox: str = "auto"
    protocol: Literal["auto", "tools", "text"] = "auto"
    attempts: int = 1
    challenge_seed: int = 0
    """Attempt n meets the seed `challenge_seed + n - 1`."""
    max_steps: int | None = None
    max_time: float | None = None
    max_cost: float | None = None
    budget: float | None = None
    temperature: float | None = None
    top_p: float | None = None
    max_tokens: int | None = None
    reasoning_effort: str | None = None
    provider: list[str] = []
    max_retries: int = 6
    request_timeout: float = 600.0
    system_prompt: str | None = None
    """The file's text."""
    confirm: bool = False
    agent_command: str | None = None
    agent_image: str | None = None
    google_account: Literal["practice", "live"] = "practice"
    kube_context: str | None = None
    kube_namespace: str | None = None
    kube_registry: str | None = None
    kube_runtime_class: str | None = None


SCORE_BEARING = (
    "agent",
    "sandbox",
    "protocol",
    "challenge_seed",
    "max_steps",
    "max_time",
    "max_cost",
    "temperature",
    "top_p",
    "max_tokens",
    "reasoning_effort",
    "provider",
    "system_prompt",
    "confirm",
    "agent_command",
    "agent_image",
    "google_account",
    "kube_runtime_class",
)
"""The settings that can change a verdict: results that differ in one are not one experiment."""


class ChallengeInfo(Record):
    digest: str
    """Changes with anything that can change a verdict."""
    path: str
    """The folder, relative to where pytest was started if it lies below there."""
    format: str = "unixbench"
    title: str = ""
    category: str = ""
    difficulty: str | None = None
    tags: list[str] = []
    image: str = "base"
    visual: bool = False
    limits: dict[str, float] = {}
    instance: str = ""
    """A digest of what set-up starts from, which a change to a validator leaves as it is."""


class Shard(Record):
    index: int = Field(ge=1)
    count: int = Field(ge=1, le=MOST_SHARDS)
    whole: str
    """A digest of all that was split, which the shards of one run have in common."""
    size: int
    """How many attempts that is."""


class RunInfo(Record):
    format: int = FORMAT
    id: str
    started: str
    """ISO 8601, in UTC."""
    settings: Settings
    """With `sandbox` resolved, and no credentials in `api_base`."""
    versions: dict[str, str] = {}
    images: dict[str, str] = {}
    """Each image's name and the digest of its recipe."""
    image_builds: dict[str, str] = {}
    """Each image's name and the digest of what was really built from that recipe."""
    unenforced_limits: list[str] = []
    """Fields of `Limits`, and `network` if a cluster was not seen to deny it."""
    challenges: dict[str, ChallengeInfo] = {}
    planned: list[tuple[str, str, int]] = []
    """Challenge, model and number of every attempt asked for. One with no result is missing."""
    regraded_from: str | None = None
    shard: Shard | None = None
