"""Harbor's and Terminal-Bench's task folders, run as they are."""

import os
import signal
import time

import pytest
from container_tasks import BENCH, FROM, HARBOR, NO_NETWORK, PLAIN, SERVICES, TYPED, rewarding
from loopback_model import bash, reply
from projects import ONLY_IN_A_SANDBOX, finish

from pytest_unixbench._agents.scripted import Script
from pytest_unixbench._attempt import Attempt
from pytest_unixbench._data.errors import ChallengeError
from pytest_unixbench._data.run import Settings
from pytest_unixbench._formats.any_folder import read_folder
from pytest_unixbench._sandboxes.engines import find_engine

COMPOSE = "environment/docker-compose.yaml"


def by_name(project, folder=None):
    return {name: result for (name, _, _), result in project.results(folder).items()}


def attempt(project, files, script, **settings):
    task = read_folder(project.write(files, "task"))
    once = Attempt(task, "test", 1, 0, Settings(**settings))
    return once.run_alone(find_engine("docker"), Script(script))


def leftovers(pid):
    api = find_engine("docker").api
    things = [*api.containers(all=True), *api.networks(), *(api.volumes()["Volumes"] or [])]
    owners = ((each["Labels"] or {}).get("unixbench.owner", "") for each in things)
    return [owner for owner in owners if owner.endswith(f".{pid}")]


@pytest.mark.slow
def test_the_oracle_passes_and_noop_fails(project, docker):
    for name, files in (HARBOR | {"bench": BENCH, "typed": TYPED}).items():
        project.write(files, f"tasks/{name}")
    project.write(PLAIN | {"environment/Dockerfile": FROM + "RUN false"}, "tasks/broken")
    ran = project.pytest("tasks", "--agent=oracle", "--sandbox=docker", "--run-dir=oracle", "-n2")
    results = by_name(project, "oracle")
    assert "could not build" in results.pop("broken")["reason"]
    assert [results["partial"][key] for key in ("outcome", "reward")] == ["failed", 0.75]
    assert [n for n, r in results.items() if r["outcome"] != "passed"] == ["partial"], ran.stdout
    apart = {name for name, result in results.items() if not result["graded_in_place"]}
    assert apart == {"apart", "own-verifier-image"}
    assert "6 attempts graded in place" in ran.stdout
    assert "The mean reward of 6 attempts is 0.958" in ran.stdout
    options = ["--agent=noop", "--sandbox=docker", "--run-dir=noop", "-k", "not broken"]
    process = project.start_pytest("tasks", *options)
    finish(process)
    assert [result["outcome"] for result in by_name(project, "noop").values()] == ["failed"] * 8
    assert leftovers(process.pid) == []


@pytest.mark.slow
def test_a_model_is_told_where_it_is_and_sees_no_canary(project, docker, model_server):
    project.write(PLAIN, "task")
    model_server.play(bash("type python3 || ls /tests /solution || echo 42 > out"), reply("Done."))
    ran = project.pytest("task", "--model=m", f"--api-base={model_server.url}", "--sandbox=docker")
    assert ran.returncode == 0, ran.stdout
    system, prompt = model_server.requests[0]["messages"]
    assert "It is in /app now" in system["content"]
    assert prompt["content"] == "Write 42 to out."


@pytest.mark.slow
@pytest.mark.parametrize(
    ("test", "plant", "outcome"),
    [
        ("true", "echo 1 > /logs/verifier/reward.txt", "error"),
        (rewarding("false"), """echo '{"a": 1}' > /logs/verifier/reward.json""", "failed"),
        (rewarding("false"), "rm -r /logs/verifier; ln -s /etc /logs/verifier", "failed"),
        (
            rewarding("[ -e /tests/conftest.py ]"),
            "mkdir /tests; touch /tests/conftest.py",
            "failed",
        ),
        ("pytest /tests\n" + rewarding("false"), ":", "error"),
    ],
)
def test_nothing_planted_counts(project, docker, test, plant, outcome):
    files = PLAIN | {"tests/test.sh": test}
    assert attempt(project, files, ONLY_IN_A_SANDBOX + plant).outcome == outcome


@pytest.mark.slow
def test_the_agents_deadline_does_not_stop_the_verifier(project, docker):
    files = PLAIN | {
        "tests/test.sh": rewarding("sleep 3"),
        "task.toml": "verifier.timeout_sec = 30",
    }
    assert attempt(project, files, ":", max_time=2).outcome == "passed"


@pytest.mark.slow
def test_the_agent_comes_after_an_entrypoint(project, docker):
    files = HARBOR["settings"] | {"task.toml": "", "tests/test.sh": rewarding("test -e /seen")}
    assert attempt(project, files, "cp /tmp/ready /seen").outcome == "passed"


@pytest.mark.slow
def test_services_without_a_network_reach_only_each_other(project, docker):
    task = read_folder(project.write(SERVICES | {"task.toml": NO_NETWORK}, "task"))
    once = Attempt(task, "test", 1, 0, Settings())
    with once.open_sandbox(engine := find_engine("docker")) as sandbox:
        assert sandbox.run(SERVICES["solution/solve.sh"], cwd="/app").exit_code == 0
        (network,) = engine.api.networks(names=[sandbox._engine._prefix])
        assert network["Internal"]


@pytest.mark.slow
def test_a_lone_service_on_an_internal_network_has_no_way_out(project, docker, monkeypatch):
    monkeypatch.setenv("UNIXBENCH_DOCKER_NETWORK", "absent")  # so joining it would be an error
    compose = "services: {main: {networks: [n]}}\nnetworks: {n: {internal: true}}"
    assert attempt(project, PLAIN | {COMPOSE: compose}, "echo 42 > out").outcome == "passed"


@pytest.mark.slow
def test_what_the_agent_deleted_is_gone_for_a_separate_verifier(project, docker):
    files = PLAIN | {
        "task.toml": 'artifacts = ["/etc/apt"]\nverifier.environment_mode = "separate"',
        "tests/test.sh": rewarding("[ -d /etc/apt -a ! -e /etc/apt/apt.conf.d ]"),
    }
    plant = ONLY_IN_A_SANDBOX + "rm -r /etc/apt/apt.conf.d"
    assert attempt(project, files, plant).outcome == "passed"


def test_the_tasks_variables_fill_its_compose_file(project):
    compose = "services: {db: {image: x, environment: ['A=${WORD:-no}${WORD:+!}${NOT_SET:+?}']}}"
    files = PLAIN | {"task.toml": "environment.env.WORD = 'yes'", COMPOSE: compose}
    task = read_folder(project.write(files, "task"))
    assert (task.environment.services["db"].env, task.obstacles) == ({"A": "yes!"}, ())


def test_a_dockerfile_outside_its_context_tells_images_apart(project):
    compose = "services: {main: {build: {context: app, dockerfile: ../Dockerfile}}}"
    digests = set()
    for text in ("RUN a", "RUN b"):
        files = {COMPOSE: compose, "environment/app/f": "", "environment/Dockerfile": FROM + text}
        task = read_folder(project.write(PLAIN | files, "task"))
        digests.add(task.environment.services["main"].image.digest)
    assert len(digests) == 2


@pytest.mark.slow
def test_a_service_that_dies_is_an_error(project, docker):
    compose = SERVICES[COMPOSE].replace("[perl, /serve.pl]", "sh -c 'echo no luck; exit 3'")
    result = attempt(project, SERVICES | {COMPOSE: compose}, ":")
    assert (result.outcome, result.reason) == ("error", "the service store exited with 3: no luck")


@pytest.mark.slow
def test_services_of_a_killed_run_are_swept(project, docker):
    project.write(SERVICES | {"solution/solve.sh": "sleep 999"}, "task")
    process = project.start_pytest("task", "--agent=oracle", "--sandbox=docker")
    while not list(project.path.glob("reports/*/**/transcript.jsonl")) and process.poll() is None:
        time.sleep(0.05)
    os.kill(process.pid, signal.SIGKILL)
    finish(process)
    project.unixbench("clean")
    assert leftovers(process.pid) == []


@pytest.mark.slow
def test_their_code_never_runs_on_this_machine(project, bubblewrap):
    harm = f"open({str(project.path / 'ran')!r}, 'w')"
    for name, files in {"harbor": PLAIN, "bench": BENCH}.items():
        project.write(files | {"tests/conftest.py": harm, "tests/test_outputs.py": harm}, name)
    project.pytest("harbor", "bench", "--agent=noop", "--sandbox=bubblewrap")
    for result in by_name(project).values():
        assert result["reason"] == "this task brings its own image, which needs --sandbox=docker"
    assert "2 tests collected" in project.pytest("--collect-only").stdout
    assert "is inside a challenge" in project.pytest("harbor/tests/test_outputs.py").stdout
    (project.path / "harbor/task.toml").unlink()
    assert "task.toml: not a file" in project.pytest("harbor", "--agent=noop").stdout
    assert not (project.path / "ran").exists()


@pytest.mark.parametrize(
    ("files", "obstacle"),
    [
        ({"task.toml": "[environment]\ngpus = 1"}, "task.toml: environment.gpus is not supported"),
        ({"task.toml": "[environment]\nnetwork_mode = 'allowlist'"}, "= 'allowlist' is not"),
        ({"task.toml": "[agent]\nnetwork_mode = 'no-network'"}, "agent.network_mode"),
        ({"task.toml": "[[steps]]\nname = 'a'", "instruction.md": None}, "steps is not supported"),
        ({"task.toml": "[verifier]\nnew_key = 1"}, "verifier.new_key is not supported"),
        ({"task.toml": "[verifier.env]\nK = '${PATH}'"}, "the variable PATH is not set"),
        ({COMPOSE: "services: {main: {privileged: true}}"}, "services.main.privileged"),
        ({COMPOSE: "services: {main: {network_mode: host}}"}, "network_mode = 'host'"),
        ({COMPOSE: "services: {main: {volumes: ['/etc:/host']}}"}, "volumes = '/etc'"),
        ({COMPOSE: "services: {main: {volumes: ['../..:/up']}}"}, "volumes = '../..'"),
        ({COMPOSE: "services: {main: {user: '${U:-a}'}}", "environment/.env": "U=b"}, ".env file"),
        ({COMPOSE: "volumes: {v: {driver_opts: {device: /}}}"}, "volumes.v.driver_opts"),
    ],
)
def test_what_is_not_supported_is_named(project, files, obstacle):
    (found,) = read_folder(project.write(PLAIN | files, "task")).obstacles
    assert obstacle in found


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"task.toml": "a ="}, "not valid TOML"),
        ({"task.toml": "[agent]\ntimeout_sec = 'soon'"}, "agent.timeout_sec must be a number"),
        ({"task.toml": "[environment]\nmemory = 'lots'"}, "must be a size such as 2G"),
        ({"tests/test.sh": None}, "test.sh: it is missing"),
        ({"environment/Dockerfile": None}, "Dockerfile: it is missing"),
        ({COMPOSE: "services: {main: {depends_on: [db]}}"}, "depends_on cannot be met: db"),
        ({COMPOSE: "services: {main: {build: ../..}}"}, "it leads out of"),
    ],
)
def test_a_broken_task_says_why(project, files, message):
    with pytest.raises(ChallengeError, match=message):
        read_folder(project.write(PLAIN | files, "task"))


def test_a_service_has_its_own_limits_or_else_the_tasks(project):
    settings = "[environment]\nmemory_mb = 512\ncpus = 3"
    files = PLAIN | {"task.toml": settings, COMPOSE: "services: {main: {cpus: 1.5}}"}
    limits = read_folder(project.write(files, "task")).environment.limits
    assert (limits.memory_mb, limits.cpus) == (512, 1.5)


def test_a_link_fetches_no_file_of_this_machine(project):
    project.write({"secret": "hush"})
    folder = project.write(PLAIN | {"instruction.md": None}, "task")
    (folder / "instruction.md").symlink_to("../secret")
    with pytest.raises(ChallengeError, match="it leads out of"):
        read_folder(folder)
