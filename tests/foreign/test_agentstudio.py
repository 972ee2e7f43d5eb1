"""AgentStudio task files, run as they are."""

import json
from dataclasses import replace

import pytest
from loopback_model import bash, reply

from pytest_unixbench._agents.scripted import Script
from pytest_unixbench._attempt import Attempt
from pytest_unixbench._data.errors import ChallengeError
from pytest_unixbench._data.run import Settings
from pytest_unixbench._formats.agentstudio import read_studio_tasks
from pytest_unixbench._sandboxes.engines import find_engine
from pytest_unixbench._validation.studio.procedures import obstacles


def step(name, /, **params):
    evaluator, _, function = name.rpartition(".")
    return {"evaluator": evaluator or "filesystem", "function": function, "params": params}


def check(function, path, value, **more):
    return step(function, file_to_check={path: value}, **more)


def task(*checks, reset=(), name="t", **more):
    procedures = {"eval_procedure": checks, "reset_procedure": reset, "cleanup_procedure": None}
    return {"task_id": name, "instruction": "Do it in ${AS_ROOT}.", **procedures, **more}


def attempt(project, engine, values, script, **changes):
    project.write({"t.json": json.dumps(values), "data/ref.ini": "[a]\nx=1\n", "data/d/f": "1"})
    (read,) = read_studio_tasks(project.path / "t.json")
    assert not read.obstacles
    once = Attempt(replace(read, **changes), "test", 1, 0, Settings())
    return once.run_alone(find_engine(engine), Script(script))


CHECKS = [
    (check("exists", "~/a", True), "touch ~/a", "ln -s gone ~/a", "~/a does not exist"),
    (check("exists", "a", False), ":", "mkdir a", "a should not exist"),
    (check("type_check", "a", "folder"), "ln -s /tmp a", "touch a", "a is not a folder"),
    (
        check("permissions_check", "a", "640"),
        "install -m640 /dev/null a",
        "touch a",
        "644, not 640",
    ),
    (check("permissions_check", "a", "drwx------"), "mkdir -m700 a", "mkdir a", "drwxr-xr-x, not"),
    (check("content_check", "a", "1\n"), r"printf '1\r\n' > a", "printf 1 > a", "holds '1', not"),
    (check("content_check", "a", "1", method="strip"), "echo 1 > a", "mkfifo a", "not a regular"),
    (
        check("metadata_check", "a", {"size": 0, "owner": "bin", "last_modified": "2020-01-02"}),
        "touch -d 2020-01-02 a; chown bin a",
        "touch -d 2020-01-02 a",
        "has the owner root, not bin",
    ),
    (
        check("match_file", "a", "${AS_ROOT}/data/d/f"),
        "printf 1 > a",
        "mkdir -p data/d; echo 2 | tee a data/d/f",
        "a holds '2\\n', not '1'",
    ),
    (
        step("verify_ini", target_path="a", ref_path="data/ref.ini"),
        r"printf '[a]\nX = 1' > a",
        "echo x=1 > a",
        "not a valid INI file",
    ),
    (
        step("check_json_settings", path="a", settings={"k": [1]}),
        """echo '{"k": [1], "j": 0}' > a""",
        "echo 7 > a",
        "a has no key 'k'",
    ),
    (
        step("process.match_process", name="sle+p"),
        "sleep 99 & sleep .1",
        "echo sleep",
        "no process",
    ),
    (step("system.diff", file1="a", file2="data/d/f"), "printf 1 > a", ":", "a cannot be read"),
    (step("qa.string_match", answer="7"), "echo 'So [[[7]]].'", "echo 7", "has no answer"),
]


@pytest.mark.parametrize(("evaluation", "right", "wrong", "feedback"), CHECKS)
def test_each_check_passes_or_says_why_not(project, engine, evaluation, right, wrong, feedback):
    assert attempt(project, engine, task(evaluation), right).outcome == "passed"
    result = attempt(project, engine, task(evaluation), wrong)
    assert result.outcome == "failed"
    assert feedback in result.reason


def test_every_action_of_a_reset(project, engine):
    reset = [
        *(step("mkdir", path=f"${{AS_ROOT}}/{name}/deep") for name in "ab"),
        step("create_file", path="a/f", content="${NOT_OURS} é"),
        step("copy", src="a", dest="b"),
        step("copy", src="data/d", dest="${AS_HOME}/given"),
        step("rename", old_name="b/f", new_name="b/g; x"),
        step("move", src="b/g; x", dest="b/deep"),
        step("chmod", path="a/f", mode="600"),
        *(step("rmdir", path=path) for path in ("a/deep", "a/f", "absent")),
        step("rm", path="absent"),
        step("system.exec", command="cat data/ref.ini > seen; rm -r data; false"),
        step("process.create_process", cmd=["sleep", "99"], wait_for="sleep"),
        step("process.create_process", cmd=["tail", "-f", "/dev/null"], wait_for="tail"),
        step("process.pkill_by_name", name="sl"),
        step("system.sleep", seconds=0.1),
    ]
    look = "find * ~/given -type f -printf '%p %m\n' | sort; cat a/f"
    look += "; pgrep -l 'sleep|tail' | cut -d' ' -f2"
    listed = "/root/given/f 644\na/f 600\nb/deep/g; x 644\nseen 644\n${NOT_OURS} étail\n"
    values = task(check("content_check", "/out", listed), reset=reset)
    result = attempt(project, engine, values, f"({look}) > /out")
    assert result.outcome == "passed", result.checks


@pytest.mark.parametrize(
    ("reset", "script", "outcome"),
    [([], ":", "failed"), ([step("rename", old_name="a", new_name="b")], ":", "error")],
)
def test_clean_up_runs_whatever_happened(project, bubblewrap, reset, script, outcome):
    done = []

    class Mine:
        def tidy(self, sandbox, label):
            done.append(sandbox.run(["echo", label]).stdout)
            raise ValueError("no luck")

    tidy = [step("mine.tidy", label=label) for label in "12"]
    values = task(check("exists", "a", True), reset=reset, cleanup_procedure=tidy)
    with pytest.warns(UserWarning, match="the clean-up's mine.tidy broke: no luck"):
        result = attempt(project, bubblewrap, values, script, evaluators={"mine": Mine})
    assert (result.outcome, done) == (outcome, ["1\n", "2\n"])


@pytest.mark.slow
def test_a_run_scores_what_it_can_and_names_what_is_missing(project, bubblewrap, model_server):
    made = check("exists", "${AS_ROOT}/${FILE}", True)
    tasks = [
        task(made, name="plain", max_steps=1),
        task(step("words.count", path="out", words=2), name="own"),
        task(step("gimp.paint"), step("docs.write"), name="screen", visual=True),
        task(step("gmail.check"), name="mail"),
        task(step("human.human"), name="judged"),
        task(step("exists", file={}), name="typo"),
        task(check("match_file", "a", "data/gone.txt"), name="data"),
        task(check("exists", "${AS_OTHER}", True), name="variable"),
    ]
    conftest = """
class Words:
    def count(self, sandbox, path, words):
        assert len(sandbox.read_text(path).split()) == words
def pytest_unixbench_evaluators():
    return {"words": Words}
"""
    unrelated = {"package.json": '{"task_id": 1}', "notes.jsonl": "junk"}
    lines = "\n".join(map(json.dumps, tasks))
    project.write({"set/tasks.jsonl": lines, "conftest.py": conftest, **unrelated})
    model_server.play_each(bash("echo a b > out"), reply("Done."))
    options = ["--model=m", f"--api-base={model_server.url}", "--sandbox=bubblewrap"]
    project.pytest(".", *options, "--task-var=FILE=out", "-n2")
    results = {name: result for (name, _, _), result in project.results().items()}
    assert [results.pop(name)["stop"] for name in ("plain", "own")] == ["max_steps", "finished"]
    assert {(r["outcome"], r["stop"]) for r in results.values()} == {("error", "unsupported")}
    assert {name: result["reason"] for name, result in results.items()} == {
        "screen": "the evaluator 'gimp' has no function 'paint'; the evaluator 'docs' has no "
        "function 'write'; it needs the programs of several images: office, gimp",
        "mail": "the evaluator 'gmail' has no function 'check'",
        "judged": "a person must judge it, which needs a terminal and no -n",
        "typo": "filesystem.exists: missing a required argument: 'file_to_check'",
        "data": "the data file gone.txt is missing (--data-dir DIR)",
        "variable": "the variable AS_OTHER is not set (--task-var AS_OTHER=VALUE)",
    }
    assert len(model_server.requests) == 3
    lifted = ["--max-steps=none", "--max-time=none", "--run-dir=again", "--task-var=FILE=out"]
    assert project.pytest("set/tasks.jsonl", "-k", "plain", *options, *lifted).returncode == 0
    assert project.results("again")["plain", "m", 1]["stop"] == "finished"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (json.dumps(task()), "eval_procedure: List should have at least 1"),
        (json.dumps(task(step("exists"), max_steps=0)), "max_steps: Input should be greater"),
        (json.dumps(task(step("exists"))) + "\n{", "line 2: not valid JSON"),
        (json.dumps(task(check("match_file", "a", "data/../t.jsonl"))), "it leads out of"),
    ],
)
def test_a_broken_file_says_where(project, text, message):
    project.write({"t.jsonl": text, "data/a": ""})
    with pytest.raises(ChallengeError, match=message):
        read_studio_tasks(project.path / "t.jsonl")


def test_an_action_on_work_that_was_not_done_is_a_failure(project, bubblewrap):
    values = task(step("copy", src="a", dest="b"), check("exists", "b", True))
    assert attempt(project, bubblewrap, values, ":").outcome == "failed"


def test_a_command_is_given_only_the_data_files_that_it_names(project, bubblewrap):
    reset = [step("system.exec", command="echo /srv/data/ref.ini")]
    checks = check("exists", "data", False), check("match_file", "a", "data/ref.ini")
    values = task(*checks, reset=reset)
    assert attempt(project, bubblewrap, values, r"printf '[a]\nx=1\n' > a").outcome == "passed"


@pytest.mark.parametrize(
    ("evaluation", "obstacle"),
    [
        (step("system.exec", command="test -e a"), "checks nothing"),
        (step("exists", file_to_check={}), "checks nothing"),
        (check("exists", "a", "false"), "file_to_check: Input should be a valid boolean"),
        (check("type_check", "a", "directory"), "should be 'file' or 'folder'"),
        (step("system.diff", file1="data/a", file2="data/b"), "both sides are data files"),
    ],
)
def test_a_verdict_that_no_agent_could_change_is_refused(project, evaluation, obstacle):
    project.write({"t.json": json.dumps(task(evaluation)), "data/a": "", "data/b": ""})
    (read,) = read_studio_tasks(project.path / "t.json")
    (found,) = *obstacles(read), *read.obstacles
    assert obstacle in found


def test_your_own_data_folder_is_not_a_tasks(project, monkeypatch):
    text = json.dumps(task(check("match_file", "a", "data/mine")))
    project.write({"data/mine": "", "cloned/.git": "", "cloned/t.json": text, "loose/t.json": text})
    assert read_studio_tasks(project.path / "cloned/t.json")[0].data == {}
    monkeypatch.setenv("HOME", str(project.path))
    assert read_studio_tasks(project.path / "loose/t.json")[0].data == {}


def test_two_tasks_with_one_id_are_refused(project):
    project.write({"t.json": json.dumps([task(check("exists", "a", True))] * 2)})
    assert "results go by name; rename one 't'" in project.pytest("--collect-only").stdout
