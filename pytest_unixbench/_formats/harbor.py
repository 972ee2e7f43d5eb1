"""Read a Harbor task folder."""

import re
import shlex
import tomllib
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from pytest_unixbench._data.errors import ChallengeError
from pytest_unixbench._data.foreign import (
    Build,
    ContainerTask,
    Environment,
    Health,
    Service,
    Verifier,
)
from pytest_unixbench._data.limits import Limits
from pytest_unixbench._formats.compose import LOGS, build_of, read_compose
from pytest_unixbench._formats.container_task import IDLE, ROOMY, common_fields
from pytest_unixbench._formats.layout import HARBOR
from pytest_unixbench._formats.section import Section, expand, megabytes
from pytest_unixbench._formats.text_file import read_text
from pytest_unixbench._formats.trees import inside, read_inside

AGENT_SECONDS = 3600
"""For a task that sets no time limit."""
_CANARY = re.compile(r"(?i)\A(?:[ \t]*(?:<!--.*canary.*-->|#.*canary.*)[ \t]*\n)+")
_COMPOSE = "docker-compose.yaml"


def read_harbor(folder: Path, variables: Mapping[str, str]) -> ContainerTask:
    path, obstacles = folder / HARBOR, list[str]()
    try:
        top = Section(tomllib.loads(read_text(inside(folder, HARBOR))), "", obstacles, path)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise ChallengeError(f"{path}: not valid TOML: {error}") from None
    top.drop("version", "schema_version", "task", "source", "multi_step_reward_strategy")
    has_steps, labels = bool(top.left.get("steps")), top.take("metadata", dict, {})
    settings = top.section("environment")
    spare = top.within("environment", settings.left)
    environment = _environment(settings, folder, folder / "environment", variables)
    agent, solution = top.section("agent"), top.section("solution")
    seconds, user = agent.take("timeout_sec", float, AGENT_SECONDS), agent.take("user", str, "")
    _same_network(agent, environment)
    env = [f"{name}={value}" for name, value in _env(solution, variables).items()]
    solved = (folder / "solution/solve.sh").is_file()
    files = read_inside(folder, "solution") if solved else {}
    if has_steps:
        prompt, verifier = "(This task has several steps.)", Verifier("test.sh", {}, 0)
        top.drop("verifier", "artifacts")
    else:
        prompt = _CANARY.sub("", read_text(inside(folder, "instruction.md")))
        verifier = _verifier(top, spare, environment, folder, variables)
    for section in (agent, solution, top):
        section.finish()
    return ContainerTask(
        **common_fields(folder, prompt, labels, seconds, environment, variables),
        format="harbor",
        obstacles=tuple(dict.fromkeys(obstacles)),
        verifier=verifier,
        agent_user=user,
        solution=shlex.join(["env", *env, "/solution/solve.sh"]) if solved else None,
        solution_files={
            f"solution/{name}": replace(entry, mode=0o755) if name == "solve.sh" else entry
            for name, entry in files.items()
        },
    )


def _environment(
    section: Section, task: Path, folder: Path, variables: Mapping[str, str]
) -> Environment:
    name, seconds = (
        section.take("docker_image", str, ""),
        section.take("build_timeout_sec", float, 600),
    )
    has_dockerfile, has_compose = (folder / "Dockerfile").exists(), (folder / _COMPOSE).exists()
    image: str | Build | None = name or None
    if not name and (has_dockerfile or not has_compose):
        image = build_of(task, folder)
    services, closed = {"main": Service(image, IDLE)} if image else {}, tuple[str, ...]()
    env = _env(section, variables)
    if has_compose:
        known = {**_compose_variables(folder), **variables, **env}
        services, closed = read_compose(folder / _COMPOSE, task, services, known, section.obstacles)
    if not (main := services.get("main")):
        raise ChallengeError(f"{folder / _COMPOSE}: it has no service `main`")
    command = IDLE if main.command is None else main.command
    services["main"] = replace(main, command=command, env=main.env | env)
    for key, service in services.items():
        if isinstance(service.image, Build):
            services[key] = replace(service, image=replace(service.image, seconds=seconds))
    if (system := section.take("os", str, "linux")).lower() != "linux":
        section.refuse("os", system)
    only_files = name and folder.is_dir() and not has_dockerfile and not has_compose
    environment = Environment(
        "main",
        services,
        main.limits(_limits(section)),
        _network(section, section.take("allow_internet", bool, True)),
        closed,
        _health(section.section("healthcheck")),
        section.take("workdir", str, ""),
        read_inside(task, folder) if only_files else {},
    )
    section.finish()
    return environment


def _compose_variables(folder: Path) -> dict[str, str]:
    """Those that Harbor sets, for files that spell out its own service."""
    known = {"CONTEXT_DIR": str(folder.absolute()), "MAIN_IMAGE_NAME": "main", "TEST_DIR": "/tests"}
    for name, path in (
        ("VERIFIER_LOGS", "verifier"),
        ("AGENT_LOGS", "agent"),
        ("ARTIFACTS", "artifacts"),
    ):
        known |= {f"HOST_{name}_PATH": LOGS, f"ENV_{name}_PATH": f"/logs/{path}"}
    return known | {"CPUS": "", "MEMORY": ""}


def _limits(section: Section) -> Limits:
    def size(name: str, default: int) -> int:
        older = megabytes(section.take(name, str, ""), section, name)
        return int(section.take(f"{name}_mb", float, older or default))

    sizes = size("memory", ROOMY.memory_mb), size("storage", ROOMY.disk_mb)
    return Limits(*sizes, ROOMY.processes, section.take("cpus", float, ROOMY.cpus))


def _network(section: Section, default: bool) -> bool:
    mode = section.take("network_mode", str, "public" if default else "no-network")
    if mode not in ("public", "no-network"):
        section.refuse("network_mode", mode)
    return mode == "public"


def _same_network(phase: Section, environment: Environment) -> None:
    if _network(phase, environment.network) != environment.network:
        phase.refuse("network_mode", "other than the environment's")


def _health(section: Section) -> Health | None:
    if not section.left:
        return None
    health = Health(
        ["bash", "-c", section.take("command", str, "false")],
        section.take("interval_sec", float, 5),
        section.take("timeout_sec", float, 30),
        int(section.take("retries", float, 3)),
        section.take("start_period_sec", float, 0),
    )
    section.drop("start_interval_sec")
    section.finish()
    return health


def _env(section: Section, variables: Mapping[str, str]) -> dict[str, str]:
    """Only a value that is one whole `${NAME}` is filled in."""
    given = {str(name): str(value) for name, value in section.take("env", dict, {}).items()}
    return {
        name: expand(text, variables, section.obstacles)
        if re.fullmatch(r"\$\{.*\}", text)
        else text
        for name, text in given.items()
    }


def _verifier(
    top: Section, spare: Section, shared: Environment, task: Path, variables: Mapping[str, str]
) -> Verifier:
    """`spare` is an unread copy of [environment]."""
    section, tests = top.section("verifier"), task / "tests"
    own = section.section("environment") if "environment" in section.left else None
    mode = section.take("environment_mode", str, "separate" if own else "shared")
    if mode not in ("shared", "separate") or (own and mode == "shared"):
        raise section.wrong("environment_mode", f"cannot be {mode!r:.60} here")
    named = bool(own and own.left.get("docker_image"))
    defined = named or any((tests / name).is_file() for name in ("Dockerfile", _COMPOSE))
    apart, in_its_image = None, mode == "separate" and defined
    if mode == "separate":
        image = None if defined else spare.left.get("docker_image")
        settings = own or spare
        settings.left |= {} if named else {"docker_image": image}
        apart = _environment(settings, task, tests if defined else task / "environment", variables)
    if not in_its_image and not (tests / "test.sh").is_file():
        raise ChallengeError(f"{tests / 'test.sh'}: it is missing")
    _same_network(section, apart or shared)
    verifier = Verifier(
        "test.sh",
        read_inside(task, tests) if tests.is_dir() else {},
        section.take("timeout_sec", float, 600),
        section.take("user", str, ""),
        _env(section, variables),
        replace(apart, upload={}) if apart and in_its_image else apart,
        in_its_image,
        _artifacts(top),
    )
    section.finish()
    return verifier


def _artifacts(top: Section) -> dict[str, list[str]]:
    artifacts: dict[str, list[str]] = {"/logs/artifacts": []}
    for given in top.take("artifacts", list, []):
        each = top.within("artifacts", {"source": given} if isinstance(given, str) else given)
        artifacts[each.take("source", str, "")] = [*map(str, each.take("exclude", list, []))]
        if (service := each.take("service", str, "main")) != "main":
            each.refuse("service", service)
        each.drop("destination")
        each.finish()
    return artifacts
