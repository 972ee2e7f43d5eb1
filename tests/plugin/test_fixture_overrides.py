"""A conftest.py can wrap or replace each of the five fixtures."""

import json
import re

import pytest
from loopback_model import bash, reply
from projects import WRITE_42

WORKERS = ["-n0", pytest.param("-n2", marks=pytest.mark.slow)]
WRAPS = """
import dataclasses
import pytest

@pytest.fixture
def challenge(challenge):
    return dataclasses.replace(challenge, prompt="A wrapped prompt.")

@pytest.fixture
def sandbox(sandbox):
    sandbox.write("/tmp/from-sandbox", "4")
    return sandbox

@pytest.fixture
def agent_shell(agent_shell):
    agent_shell.run("FROM_SHELL=2")
    return agent_shell

@pytest.fixture
def model_client(model_client):
    return model_client.with_options(default_headers={"X-Wrapped": "yes"})

@pytest.fixture
def agent(agent):
    class Polite:
        def run(self, task):
            task.note("a wrapped agent")
            return agent.run(task)
    return Polite()
"""
REPLACES = """
import openai
import pytest
from pytest_unixbench import AgentShell, open_sandbox
from pytest_unixbench._formats.folder import read_challenge

@pytest.fixture
def challenge(request):
    return read_challenge(request.config.rootpath / "variants/misc/demo")

@pytest.fixture
def sandbox():
    with open_sandbox("bubblewrap") as box:
        box.write("/tmp/from-sandbox", "4")
        yield box

@pytest.fixture
def agent_shell(sandbox):
    with AgentShell("/workspace", sandbox=sandbox, env={{"FROM_SHELL": "3"}}) as shell:
        yield shell

@pytest.fixture
def model_client():
    with openai.OpenAI(base_url={url!r}, api_key="mine") as client:
        yield client

@pytest.fixture
def agent():
    class OneShot:
        def run(self, task):
            task.shell.run(task.ask([{{"role": "user", "content": task.prompt}}]).text)
    return OneShot()
"""
COMMAND = 'echo "$(cat /tmp/from-sandbox)$FROM_SHELL" > out.txt'


@pytest.mark.parametrize("workers", WORKERS)
def test_wrapping(project, bubblewrap, model_server, workers):
    project.challenge()
    if workers == "-n0":
        project.write({"conftest.py": WRAPS})
    else:
        project.write({"conftest.py": "pytest_plugins = ['mine']", "mine.py": WRAPS})
    model_server.play_each(bash(COMMAND), reply("Done."))
    flags = ("--model=m", "--api-base", model_server.url, "--sandbox", bubblewrap, workers)
    run = project.pytest(*flags)
    assert run.returncode == 0, run.stdout
    assert re.search(r"Overridden fixtures: agent \((conftest|mine)\), agent_shell ", run.stdout)
    assert "A wrapped prompt." in json.dumps(model_server.requests[0])
    assert model_server.headers[0]["X-Wrapped"] == "yes"
    (transcript,) = project.run_folder.rglob("transcript.jsonl")
    assert "a wrapped agent" in transcript.read_text()
    assert project.results()["demo", "m", 1]["agent"].startswith("shell-in-fixture-")


@pytest.mark.parametrize(
    ("workers", "place"),
    [("-n0", "conftest.py"), pytest.param("-n2", "challenges/conftest.py", marks=pytest.mark.slow)],
)
def test_replacing_needs_no_engine(project, bubblewrap, model_server, workers, place):
    project.challenge()
    variant = {"challenge.yaml": "", "prompt.md": "Write 43.", "endup/out.txt": "43\n"}
    project.write(variant, "variants/misc/demo")
    project.write({place: REPLACES.format(url=model_server.url)})
    model_server.play(reply(COMMAND))
    run = project.pytest("challenges", "--model=m", "--sandbox=none", workers)
    assert run.returncode == 0, run.stdout
    assert model_server.requests[0]["messages"] == [{"role": "user", "content": "Write 43."}]
    assert model_server.headers[0]["Authorization"] == "Bearer mine"
    info = json.loads((project.run_folder / "run.json").read_text())
    assert info["settings"]["sandbox"] == "custom"


@pytest.mark.slow
def test_resuming_refuses_another_agent_fixture(project, bubblewrap):
    project.challenge()
    mine = "import pytest\n@pytest.fixture\ndef agent():\n    class Mine:\n"
    mine += "        def run(self, task): task.shell.run('echo 42 > out.txt')\n    return Mine()\n"
    flags = (f"--sandbox={bubblewrap}", "--run-dir=run", "--resume")
    project.write({"conftest.py": mine})
    assert project.pytest(*flags).returncode == 0
    project.write({"conftest.py": f"# Moved down a line.\n{mine}"})
    assert project.pytest(*flags, "--attempts=2").returncode == 0
    (name,) = {result["agent"] for result in project.results("run").values()}
    project.write({"conftest.py": mine.replace("42", "420")})
    run = project.pytest(*flags, "--attempts=3")
    assert f"the agent was {name}, and is now fixture-" in run.stdout
    assert run.returncode == 4


def test_a_wrong_override_is_an_error_and_not_a_failure(project, bubblewrap):
    overrides = {
        "host": "def agent_shell():\n    with AgentShell() as shell:\n        yield shell",
        "renamed": "def challenge(challenge):\n    return replace(challenge, name='other')",
        "raises": "def agent():\n    raise KeyError('mine')",
        "skips": "def agent():\n    pytest.skip('not today')",
        "late": "def sandbox(request):\n    return request.getfixturevalue('sandbox')",
    }
    head = "import pytest\nfrom dataclasses import replace\n"
    head += "from pytest_unixbench import AgentShell\n@pytest.fixture\n"
    for name, override in overrides.items():
        project.challenge(name, WRITE_42 | {"validate.sh": "true", "endup/out.txt": None}, name)
        project.write({f"challenges/{name}/conftest.py": head + override})
    run = project.pytest("--agent=noop", f"--sandbox={bubblewrap}", "--min-score=0")
    results = {key[0]: (r["outcome"], r["reason"]) for key, r in project.results().items()}
    assert results == {
        "host": (
            "error",
            "agent_shell is on this machine; give it sandbox=sandbox",
        ),
        "renamed": ("error", "the challenge fixture must return a Challenge of the same name"),
        "raises": ("error", "KeyError: 'mine'"),
        "late": ("passed", ""),
    }
    assert "Unscored: 4." in run.stdout
    assert run.returncode == 1
