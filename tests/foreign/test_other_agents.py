"""Agents that are not ours: a class, another system prompt, or a program in the sandbox."""

import re
from pathlib import Path

import pytest
from container_tasks import PLAIN
from loopback_model import bash, fault, reply

from pytest_unixbench._runs.saved import SavedRun

pytestmark = pytest.mark.slow

PROGRAM = """
import json, os, subprocess, urllib.request
messages = [{"role": "user", "content": os.environ["UNIXBENCH_PROMPT"]}]
while True:
    body = json.dumps({"model": "dear", "messages": messages, "stream": len(messages) > 1})
    address = os.environ["OPENAI_BASE_URL"] + "/chat/completions"
    text = urllib.request.urlopen(address, body.encode()).read().decode()
    choice = json.loads(text.removeprefix("data: ").partition("\\n")[0])["choices"][0]
    message = choice.get("message") or choice["delta"]
    if message["content"] == "Done.":
        break
    output = subprocess.getoutput(message["content"])
    messages += [message, {"role": "user", "content": output}]
"""


@pytest.fixture
def run(project, model_server):
    def run(*options, engine="bubblewrap"):
        usual = ["--model=m", f"--api-base={model_server.url}", f"--sandbox={engine}"]
        return project.pytest(*usual, *options, env={"UNIXBENCH_API_KEY": "sk-only-on-the-host"})

    return run


def program_in(project):
    project.challenge(files={"endup/out.txt": "42\n", "setup.sh": f"cat > /agent <<'E'{PROGRAM}E"})
    return "--agent-command=python3 /agent"


def test_the_agent_in_the_docs(project, bubblewrap, model_server, run):
    docs = (Path(__file__).parents[2] / "docs/agents.md").read_text()
    project.write({"mine.py": re.search("```python\n(.*?)```", docs, re.S)[1]})
    project.challenge()
    model_server.play(reply("echo 42 | tee out.txt"), reply("DONE: it is written"))
    assert run("--agent=mine:Plain").returncode == 0
    assert model_server.requests[1]["messages"][-1]["content"] == "42\n[exit code 0]"


def test_a_system_prompt_from_a_file(project, bubblewrap, model_server, run):
    project.challenge()
    project.write({"mine.txt": "Be {brief}.\n{default}"})
    run("--system-prompt=mine.txt", "--run-dir=run")
    assert model_server.requests[0]["messages"][0]["content"].startswith("Be {brief}.\nYou work on")
    assert "--system-prompt was" in run("--run-dir=run", "--resume").stdout
    assert "--system-prompt needs a file with text" in run("--system-prompt=gone").stdout


def test_a_program_reaches_the_model_and_nothing_else(project, engine, model_server, run):
    look = "echo 42 > out.txt; env | grep -c sk-only; ls /sys/class/net | grep -c eth; seq 99999"
    model_server.play(fault(429), reply(look), reply("Done."))
    ran = run(program_in(project), engine=engine)
    assert ran.returncode == 0, ran.stdout
    assert {request["model"] for request in model_server.requests} == {"m"}
    assert model_server.headers[-1]["Authorization"] == "Bearer sk-only-on-the-host"
    seen = model_server.requests[-1]["messages"][-1]["content"]
    assert re.fullmatch(r"0\n(ls: .*\n)?0\n1\n(\d+\n)+99999", seen)
    saved = SavedRun.read(project.run_folder)
    (result,) = saved.results.values()
    assert (result.agent, result.steps, result.cost) == ("command", 2, 0.002)
    kinds = [event.type for event in saved.transcript(result)]
    assert kinds[1:7] == ["observation", "note", "reply", "observation", "reply", "action"]


@pytest.mark.parametrize(
    ("option", "response", "outcome", "stop"),
    [
        ("--max-steps=2", reply("echo 42 > out.txt"), "passed", "max_steps"),
        ("--max-cost=0.002", reply("true"), "failed", "max_cost"),
        ("--max-time=5", reply("sleep 6; echo 42 > out.txt"), "failed", "max_time"),
        ("--max-retries=0", fault(500), "error", "provider_error"),
        ("--agent-command=no-such-program", bash(""), "error", "agent_error"),
    ],
)
def test_limits_and_faults_apply_to_a_program(
    project, bubblewrap, model_server, run, option, response, outcome, stop
):
    model_server.play(response)
    run(program_in(project), option)
    (result,) = project.results().values()
    assert (result["outcome"], result["stop"]) == (outcome, stop)
    assert len(model_server.requests) <= 2


def test_the_gateway_refuses_what_is_not_a_chat(project, bubblewrap, model_server, run):
    project.challenge()
    script = """ask() { curl -so /dev/null -w '%{http_code} ' "$OPENAI_BASE_URL/$@"; }
        { ask models; ask chat/completions -d junk
        ask chat/completions -d '{"messages": [], "tools": [{"type": "web_search"}]}'
        ask chat/completions -d '{"messages": [{"content": [{"image_url": "http://a.example"}]}]}'
        ask embeddings -d {}; ask chat/completions -d {} -H 'Content-Length: 99999999'
        }"""
    run(f"--agent-command={script}")
    (result,) = project.results().values()
    assert result["outcome"] == "error"
    assert "(refused /v1/chat/completions: give a Content-Length" in result["reason"]
    assert result["reason"].endswith("200 400 400 400 404 413")
    assert model_server.requests == []


def test_a_program_that_hangs_before_any_call_is_unscored(project, bubblewrap, run):
    project.challenge()
    run("--agent-command=sleep 99", "--max-time=1")
    (result,) = project.results().values()
    assert result["outcome"] == "error"
    assert "ran out of time before it reached the model" in result["reason"]


def test_half_a_character_is_sent_and_a_limit_goes_unheard(project, bubblewrap, model_server, run):
    project.challenge()
    model_server.play(reply("Go on."))
    script = r"""trap '' INT; echo 42 > out.txt
        while curl -sf "$OPENAI_BASE_URL/chat/completions" -d '{"messages":
            [{"role": "user", "content": "a\udc80"}]}'; do :; done; rm out.txt"""
    run(f"--agent-command={script}", "--max-steps=1")
    (result,) = project.results().values()
    assert (result["outcome"], result["stop"]) == ("passed", "max_steps")
    assert model_server.requests[0]["messages"][0]["content"] == "a\ufffd"


def test_an_agent_cannot_ask_for_ever(project, bubblewrap, model_server, run):
    project.challenge()
    stubborn = """class Stubborn:
    def run(self, task):
        while True:
            try: task.ask([{"role": "user", "content": "?"}])
            except Exception: pass
    """
    project.write({"mine.py": stubborn})
    model_server.play(fault(500))
    run("--agent=mine:Stubborn", "--max-retries=0")
    (result,) = project.results().values()
    assert (result["stop"], len(model_server.requests)) == ("provider_error", 100)


def test_an_agents_image_goes_on_top_of_any_other(project, docker, run):
    project.challenge()
    project.write(
        PLAIN | {"tests/test.sh": PLAIN["tests/test.sh"].replace("out", "out.txt")}, "task"
    )
    install = "echo 'echo 42 > out.txt' > /usr/bin/mine; chmod +x /usr/bin/mine"
    project.write({"packages.txt": "", "configure.sh": install}, "dockerfiles/mine")
    ran = run("--agent-command=mine", "--agent-image=mine", engine="docker")
    assert "2 passed" in ran.stdout
    assert "describes the agent's image" in run("--agent-command=x", "--agent-image=no").stdout
