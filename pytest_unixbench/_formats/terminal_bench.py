"""Read a Terminal-Bench 1 task folder."""

from collections.abc import Mapping
from pathlib import Path

from pytest_unixbench._data.errors import ChallengeError
from pytest_unixbench._data.foreign import (
    ContainerTask,
    Environment,
    Keystrokes,
    Service,
    Verifier,
)
from pytest_unixbench._formats.compose import LOGS, build_of, read_compose
from pytest_unixbench._formats.container_task import IDLE, ROOMY, common_fields
from pytest_unixbench._formats.layout import TERMINAL_BENCH
from pytest_unixbench._formats.section import Section, read_yaml
from pytest_unixbench._formats.trees import inside, read_inside

_SCRIPT = "run-tests.sh"
_VARIABLES = {
    "T_BENCH_TASK_DOCKER_CLIENT_IMAGE_NAME": "client",
    "T_BENCH_TASK_DOCKER_CLIENT_CONTAINER_NAME": "client",
    "T_BENCH_TASK_DOCKER_NAME_PREFIX": "task",
    "T_BENCH_TEST_DIR": "/tests",
    "T_BENCH_CONTAINER_LOGS_PATH": "/logs",
    "T_BENCH_CONTAINER_AGENT_LOGS_PATH": "/agent-logs",
    "T_BENCH_TASK_LOGS_PATH": LOGS,
    "T_BENCH_TASK_AGENT_LOGS_PATH": LOGS,
}
_FOR_READERS = (
    *("author_name", "author_email", "difficulty", "category", "tags", "estimated_duration_sec"),
    *("expert_time_estimate_min", "junior_time_estimate_min"),
)


def read_terminal_bench(folder: Path, variables: Mapping[str, str]) -> ContainerTask:
    obstacles = list[str]()
    top = Section(read_yaml(inside(folder, TERMINAL_BENCH)), "", obstacles, folder / TERMINAL_BENCH)
    labels = dict(top.left)
    top.drop(*_FOR_READERS, "disable_asciinema")
    top.drop("test_scripts", "env_name")  # left over from before its harness stopped reading them
    if (parser := top.take("parser_name", str, "pytest")) != "pytest":
        top.refuse("parser_name", parser)
    prompt, seconds = (
        top.take("instruction", str, ""),
        top.take("max_agent_timeout_sec", float, 360),
    )
    files = read_inside(folder, "tests") if (folder / "tests").is_dir() else {}
    files[_SCRIPT] = read_inside(folder, _SCRIPT)[""]
    test_seconds = top.take("max_test_timeout_sec", float, 60)
    top.finish()
    environment = _environment(folder, variables, obstacles)
    has_script = (folder / "solution.sh").exists()
    solution = {"oracle/solution.sh": read_inside(folder, "solution.sh")[""]} if has_script else {}
    return ContainerTask(
        **common_fields(folder, prompt, labels, seconds, environment, variables),
        format="terminal-bench",
        obstacles=tuple(dict.fromkeys(obstacles)),
        verifier=Verifier(_SCRIPT, files, test_seconds, "root"),
        solution="bash /oracle/solution.sh" if has_script else None,
        solution_files=solution,
        keystrokes=[] if has_script else _keystrokes(folder),
    )


def _environment(folder: Path, variables: Mapping[str, str], obstacles: list[str]) -> Environment:
    path, closed = folder / "docker-compose.yaml", tuple[str, ...]()
    if path.exists():
        services, closed = read_compose(path, folder, {}, {**_VARIABLES, **variables}, obstacles)
    else:
        services = {"client": Service(build_of(folder, folder), IDLE, env={"TEST_DIR": "/tests"})}
    # The agent works in the container of that name, whatever its service is called.
    named = (key for key, s in services.items() if any("client" in n for n in s.networks.values()))
    if (main := next(named, "client")) not in services:
        raise ChallengeError(f"{path}: it has no service `client`, in which the agent would work")
    return Environment(main, services, services[main].limits(ROOMY), True, closed)


def _keystrokes(folder: Path) -> list[Keystrokes]:
    path = folder / "solution.yaml"
    listed = read_yaml(inside(folder, path)) if path.exists() else []
    if not isinstance(listed, list):
        raise ChallengeError(f"{path}: expected a list of commands")
    return [
        Keystrokes(
            each.take("command", str, ""),
            each.take("append_enter", bool, True),
            each.take("block", bool, False),
            each.take("min_timeout_sec", float, 0),
        )
        for each in (Section(values, "a command", [], path) for values in listed)
    ]
