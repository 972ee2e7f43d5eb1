"""Tasks in other people's formats, as challenges."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

from pytest_unixbench._data.challenge import Challenge
from pytest_unixbench._data.limits import Limits
from pytest_unixbench._data.snapshot import Entry

Tree = dict[str, Entry]


@dataclass(frozen=True, kw_only=True)
class Foreign(Challenge):
    """`folder` is the task's file where it has no folder of its own."""

    format: Literal["agentstudio", "harbor", "terminal-bench"]
    obstacles: tuple[str, ...] = ()
    """What the task needs and cannot have. With any, it is not attempted."""


@dataclass(frozen=True)
class Step:
    evaluator: str
    function: str
    params: dict[str, Any]

    def __str__(self) -> str:
        return f"{self.evaluator}.{self.function}"


@dataclass(frozen=True, kw_only=True)
class StudioTask(Foreign):
    reset: list[Step] = field(repr=False)
    evaluate: list[Step] = field(repr=False)
    clean_up: list[Step] = field(repr=False)
    data_dir: Path | None = None
    data: dict[str, Tree] = field(repr=False)
    """The data files that it names, by their path as written. A file's tree has one entry, ""."""
    calendar: str = ""
    """The id of the Google calendar that it works on."""
    is_live: bool = False
    """Whether it works on the user's own Google account."""
    evaluators: Mapping[str, Callable[[], object]] = field(default_factory=dict, repr=False)

    @property
    def steps(self) -> list[Step]:
        return [*self.reset, *self.evaluate, *self.clean_up]

    @property
    def is_question(self) -> bool:
        return any(step.evaluator == "qa" for step in self.evaluate)


@dataclass(frozen=True)
class Build:
    context: Path
    digest: str
    dockerfile: str = "Dockerfile"
    args: dict[str, str] = field(default_factory=dict)
    target: str | None = None
    seconds: float = 3600


@dataclass(frozen=True)
class Health:
    command: list[str]
    interval: float
    timeout: float
    retries: int
    start_period: float = 0


@dataclass(frozen=True)
class Service:
    """One container. What is None or empty comes from its image."""

    image: str | Build
    command: list[str] | None = None
    entrypoint: list[str] | None = None
    env: dict[str, str] = field(default_factory=dict)
    user: str = ""
    workdir: str = ""
    hostname: str = ""
    health: Health | Literal["off"] | None = None
    after: dict[str, str] = field(default_factory=dict)
    """The services that it waits for, each with Compose's condition."""
    networks: dict[str, list[str]] = field(default_factory=lambda: {"default": []})
    """With its further names in each."""
    hosts: dict[str, str] = field(default_factory=dict)
    volumes: dict[str, tuple[str, bool]] = field(default_factory=dict)
    """By path: a volume's name, and whether it is read-only."""
    tmpfs: dict[str, str] = field(default_factory=dict)
    copies: dict[str, Tree] = field(default_factory=dict, repr=False)
    """By path: files of the task's folder, in place of a bind mount."""
    restart: str = ""
    memory_mb: int | None = None
    cpus: float | None = None

    def limits(self, usual: Limits) -> Limits:
        memory_mb, cpus = self.memory_mb or usual.memory_mb, self.cpus or usual.cpus
        return replace(usual, memory_mb=memory_mb, cpus=cpus)


@dataclass(frozen=True)
class Environment:
    main: str
    services: dict[str, Service]
    """Each after those that it waits for."""
    limits: Limits
    network: bool
    closed_networks: tuple[str, ...] = ()
    health: Health | None = None
    workdir: str = ""
    upload: Tree = field(default_factory=dict, repr=False)
    """For the working directory."""


@dataclass(frozen=True)
class Verifier:
    script: str
    """Its name in /tests."""
    files: Tree = field(repr=False)
    seconds: float
    user: str = ""
    env: dict[str, str] = field(default_factory=dict)
    apart: Environment | None = None
    """Where it runs, if not in the agent's container."""
    in_its_image: bool = False
    artifacts: dict[str, list[str]] = field(default_factory=dict)
    """The paths that are carried over to `apart`, each with the patterns to leave out."""


@dataclass(frozen=True)
class Keystrokes:
    text: str
    enter: bool
    block: bool
    seconds: float


@dataclass(frozen=True, kw_only=True)
class ContainerTask(Foreign):
    """Harbor's or Terminal-Bench's. `solution` is the command that runs `solution_files`."""

    environment: Environment = field(repr=False)
    verifier: Verifier = field(repr=False)
    agent_user: str = ""
    solution_files: Tree = field(default_factory=dict, repr=False)
    """By path from the root."""
    keystrokes: list[Keystrokes] = field(default_factory=list, repr=False)
