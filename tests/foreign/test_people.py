"""A person at a real terminal: as the agent, allowing commands, and judging."""

import json
import os
import sys
import time
from unittest.mock import Mock

import pexpect
import pytest
from loopback_model import bash, reply

from pytest_unixbench._agents.clock import Clock
from pytest_unixbench._agents.people import Human
from pytest_unixbench._agents.scripted import Script
from pytest_unixbench._attempt import Attempt
from pytest_unixbench._data.run import Settings
from pytest_unixbench._formats.folder import read_challenge
from pytest_unixbench._runs.saved import SavedRun
from pytest_unixbench._sandboxes.engines import find_engine

pytestmark = pytest.mark.slow

QUESTION = {
    "prompt.md": "How many? End with ANSWER: n",
    "validate.py": "def test_it(answer): assert answer == 'ANSWER: 7'",
}


def converse(project, options, *turns):
    env = {k: v for k, v in os.environ.items() if not k.startswith("PYTEST_")}
    words = ["-m", "pytest", "--sandbox=bubblewrap", "--run-dir=run", *options]
    with pexpect.spawn(sys.executable, words, cwd=project.path, env=env, encoding="utf-8") as child:
        for expected, typed in turns:
            child.expect_exact(expected, timeout=120)
            if typed is not None:
                child.sendline(typed)
        child.expect(pexpect.EOF, timeout=120)
    return {name: result for (name, _, _), result in project.results("run").items()}


def test_a_person_works_gives_up_quits_and_resumes(project, bubblewrap):
    for name in "ab":
        project.challenge(name)
    project.challenge("c", QUESTION)
    start, leave = ("[q]uit for now? ", "s"), ("# ", "exit")
    first = converse(
        project,
        ["--agent=human"],
        *(start, ("Write 42", None), leave, ("[b]ack to the shell? ", "b")),
        *(("# ", "[ -t 0 ] && echo $((6 * 7)) | tee out.txt"), leave, ("shell? ", "f")),
        *(("PASSED after", None), start, ("# ", "echo 42 > out.txt"), leave, ("shell? ", "g")),
        *(("the person gave up", None), ("now? ", "q")),
    )
    assert [(r["outcome"], r["stop"]) for r in first.values()] == [
        *(("passed", "finished"), ("failed", "gave_up"), ("error", "stopped"))
    ]
    (recording,) = (project.path / "run" / first["a"]["folder"]).glob("*.cast")
    assert "42\\r\\n" in recording.read_text()
    turns = ("Next: c", None), start, leave, ("shell? ", "f"), ("Your answer: ", "7")
    assert (
        converse(project, ["--agent=human", "--resume", "-s"], *turns)["c"]["outcome"] == "passed"
    )


def test_a_persons_time_runs_out(project, bubblewrap):
    project.challenge()
    turns = ("now? ", "s"), ("FAILED after 1 s: ran out of time", None)
    assert (
        converse(project, ["--agent=human", "--max-time=1"], *turns)["demo"]["stop"] == "max_time"
    )


def test_each_command_is_allowed_or_refused(project, bubblewrap, model_server):
    for name in "ab":
        project.challenge(name)
    hidden = "touch extra \x1b[2K\r"
    model_server.play_each(bash(hidden), bash("echo 42 > out.txt"), reply("Done."))
    results = converse(
        project,
        ["--model=m", f"--api-base={model_server.url}", "--confirm"],
        *((r"touch extra \x1b[2K\r", None), ("run? ", "r"), ("model: ", "Keep it tidy.")),
        *(("run? ", "what"), ("run? ", "a"), ("run? ", "s")),
    )
    assert [result["outcome"] for result in results.values()] == ["passed", "error"]
    told = model_server.requests[1]["messages"][-1]["content"]
    assert told.startswith("Not done: the user refused this. Keep it tidy.")
    run = SavedRun.read(project.path / "run")
    events = run.transcript(run.results["a", "m", 1])
    assert [event.input for event in events if event.type == "action"] == ["echo 42 > out.txt"]


def test_an_agent_cannot_swallow_a_stop(project, bubblewrap):
    project.challenge()
    deaf = """class Deaf:
    def run(self, task):
        try: task.shell.run("true")
        except Exception: pass
    """
    project.write({"mine.py": deaf})
    result = converse(project, ["--agent=mine:Deaf", "--confirm"], ("run? ", "s"))["demo"]
    assert (result["outcome"], result["stop"]) == ("error", "stopped")


def test_the_clock_stands_still_while_a_person_types_the_answer():
    clock = Clock(900, lambda: None, lambda: None)
    console, task = Mock(), Mock(_clock=clock)
    console.choose.side_effect = ["start", "finish"]
    console.ask = lambda _: str(clock.elapsed == clock.elapsed)
    assert Human(Mock(prompt="?"), console).run(task) == "True"
    clock.close()


def test_deciding_is_not_charged_to_the_agent(project, bubblewrap):
    challenge = read_challenge(project.challenge())
    once = Attempt(challenge, "m", 1, 0, Settings(max_time=5), confirm=lambda *_: time.sleep(6))
    result = once.run_alone(find_engine(bubblewrap), Script("echo 42 > out.txt"))
    assert (result.outcome, result.stop) == ("passed", "finished")


def test_a_person_judges_a_task(project, bubblewrap):
    procedure = [{"evaluator": "human", "function": "human", "params": {}}]
    task = {"task_id": "poem", "instruction": "Write a poem.", "eval_procedure": procedure}
    project.write({"poem.json": json.dumps(task)})
    turns = ("around? ", "l"), ("# ", "exit"), ("around? ", "f"), ("Why? ", "There is none.")
    result = converse(project, ["--agent=noop"], *turns)["poem"]
    assert (result["outcome"], result["reason"]) == ("failed", "1. human.human: There is none.")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--agent=human"], "--agent=human needs a terminal"),
        (["--agent=oracle", "--confirm"], "--confirm needs a terminal"),
        (["--agent=human", "-n1"], "leave out -n"),
        (["--agent=oracle", "--confirm", "-n1"], "leave out -n"),
    ],
)
def test_it_is_refused_where_nobody_can_answer(project, options, message):
    project.challenge()
    ran = project.pytest(*options)
    assert ran.returncode == 4
    assert message in ran.stdout
