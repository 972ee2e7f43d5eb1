import json
import shutil
import time
from pathlib import Path

import pytest
from loopback_model import bash, fault, reply
from projects import ONLY_IN_A_SANDBOX, WRITE_42

from pytest_unixbench._attempt import Attempt
from pytest_unixbench._cli import main
from pytest_unixbench._data.run import Settings
from pytest_unixbench._data.transcript import Action, Change, Changes
from pytest_unixbench._formats.folder import read_challenge
from pytest_unixbench._regrade import divergence
from pytest_unixbench._runs.folder import RunFolder
from pytest_unixbench._runs.info import describe, new_run
from pytest_unixbench._runs.saved import SavedRun
from pytest_unixbench._sandboxes.engines import find_engine

DEMO = Path("challenges/misc/demo")


class Doing:
    """An agent made of a function of the shell."""

    def __init__(self, act):
        self._act = act

    def run(self, task):
        answer = self._act(task.shell)
        return answer if isinstance(answer, str) else ""


@pytest.fixture
def record(project, bubblewrap, monkeypatch):
    """Saves one attempt as the run `old`."""
    monkeypatch.chdir(project.path)

    def record(act, files=WRITE_42, **settings):
        challenge = read_challenge(project.challenge(files=files))
        settings = Settings(sandbox=bubblewrap, **settings)
        folder = RunFolder(project.path / "old")
        attempt = Attempt(challenge, "m", 1, 7, settings, folder.new_attempt(("demo", "m", 1)))
        result = attempt.run_alone(find_engine(bubblewrap), Doing(act))
        facts = {"challenges": {"demo": describe(challenge, project.path)}}
        folder.save_info(new_run(settings).model_copy(update=facts))
        folder.save_result(result)
        return result

    return record


def regraded(*flags, code=0):
    assert main(["regrade", "old", "--out", "new", *flags]) == code
    (result,) = SavedRun.read(Path("new")).results.values()
    return result


def write_42(shell):
    shell.run("echo 42 > out.txt")


def contents(folder):
    return {p: (p.read_bytes(), p.stat().st_mtime_ns) for p in folder.rglob("*") if p.is_file()}


def test_a_model_s_run_under_a_mended_validator(project, engine, model_server):
    project.challenge("mended", {"endup/out.txt": "41\n"})
    project.challenge("unlucky", {"prompt.md": "Fault.", **WRITE_42})
    replies = [bash("date; ls -l; echo 42 > out.txt"), reply("All done.")]
    model_server.respond = lambda request: (
        fault(400) if "Fault." in str(request) else replies[len(request["messages"]) > 2]
    )
    flags = ["--model=m", "--api-base", model_server.url, "--sandbox", engine, "--run-dir=old"]
    project.pytest(*flags, "challenges")
    project.challenge("mended", WRITE_42)
    before, calls = contents(project.path / "old"), len(model_server.requests)

    ran = project.unixbench("regrade", "old", "-n", 2)

    assert ran.returncode == 0, ran.stdout
    assert "mended[m-1]: failed -> passed" in ran.stdout
    assert "1 verdict changed, 0 replays diverged" in ran.stdout
    assert (contents(project.path / "old"), len(model_server.requests)) == (before, calls)
    old, new = SavedRun.read(project.path / "old"), SavedRun.read(project.run_folder)
    assert new.info.regraded_from == old.info.id != new.info.id
    assert new.results["unlucky", "m", 1] == old.results["unlucky", "m", 1]
    assert new.results["unlucky", "m", 1].outcome == "error"
    then, now = (run.results["mended", "m", 1] for run in (old, new))
    verdict = {"outcome", "reason", "checks"}
    assert now.model_dump(exclude=verdict) == then.model_dump(exclude=verdict)
    assert (now.steps, now.cost) == (2, 0.002)
    assert new.transcript(now) == old.transcript(then)
    assert new.recording(now) == old.recording(then) != []
    assert "All done." in (project.run_folder / "report.html").read_text()


def test_typing_waiting_interrupting_and_the_answer(record):
    def act(shell):
        shell.run("read -p 'n? ' n")
        shell.send("4\n")
        shell.run("sleep 1000", timeout=0.1)
        shell.wait(0.1)
        shell.interrupt()
        shell.run("echo $n$(cat two) > out.txt; rm two")
        return "the answer"

    validator = "def test_it(answer):\n    assert answer == 'the answer'\n"
    files = WRITE_42 | {"validate.py": validator, "setup.sh": "echo $((UNIXBENCH_SEED - 5)) > two"}
    assert record(act, files).outcome == "passed"
    new = regraded()
    assert (new.outcome, new.diverged) == ("passed", None)


@pytest.mark.slow
def test_work_after_the_deadline_still_earns_nothing(record):
    # The validator gives the job every chance to finish: only a frozen sandbox fails it.
    validator = """def test_it(sandbox):
    sandbox.run("touch go; for n in {1..50}; do [ -e late ] && break; sleep 0.01; done")
    assert sandbox.read_text("late")
"""
    job = "until [ -e go ]; do sleep 0.01; done; echo x > late"
    old = record(lambda shell: shell.run(job), {"validate.py": validator}, max_time=1)
    assert (old.stop, old.outcome) == ("max_time", "failed")
    new = regraded()
    assert (new.stop, new.outcome, new.reason, new.diverged) == (
        old.stop,
        "failed",
        old.reason,
        None,
    )


@pytest.mark.slow
def test_a_job_gets_the_time_that_the_model_spent_thinking(record, project):
    def act(shell):
        shell.run("(sleep 0.3; echo 42 > out.txt) & disown")
        while not shell._host.snapshot().joinpath("out.txt").exists():
            time.sleep(0.05)
        time.sleep(2)

    assert record(act).outcome == "passed"
    new = regraded()
    assert (new.outcome, new.diverged) == ("passed", None)


@pytest.mark.slow
def test_a_wrecked_sandbox_is_wrecked_again(record):
    old = record(lambda shell: shell.run(f"{ONLY_IN_A_SANDBOX}rm -rf /workspace"))
    assert old.stop == "wrecked"
    new = regraded()
    assert (new.outcome, new.stop, new.diverged) == ("failed", "wrecked", None)


def test_a_changed_challenge_is_flagged(record, project, capsys):
    files = {"startup/in": "42\n", "endup/in": "42\n", "endup/out.txt": "42\n"}
    record(lambda shell: shell.run("tee out.txt < in"), files)
    project.challenge(files={"prompt.md": "Other.", "startup/in": "43\n"})
    new = regraded()
    assert new.diverged == (
        "the prompt has changed; the set-up has changed; "
        "step 1, `tee out.txt < in`: printed '43' instead of '42'"
    )
    printed = capsys.readouterr().out
    assert "passed -> failed" in printed
    assert f"diverged: {new.diverged}" in printed


def test_an_error_from_a_broken_validator_gets_a_verdict(record):
    assert record(write_42, WRITE_42 | {"validate.py": "def test_it(): oops"}).outcome == "error"
    (DEMO / "validate.py").unlink()
    assert regraded().outcome == "passed"


@pytest.mark.parametrize("lost", ['"action"', '"end"'])
def test_a_damaged_transcript_is_never_scored(record, lost):
    path = Path("old", record(write_42).folder, "transcript.jsonl")
    torn = "{" * (lost == '"action"')
    lines = [torn if lost in line else line for line in path.read_text().splitlines()]
    path.write_text("\n".join(lines))
    new = regraded(code=1)
    assert new.outcome == "error"
    assert new.reason.startswith("not regraded: ")


def test_a_run_cannot_choose_the_validator(record, project, capsys):
    record(write_42)
    shutil.move(DEMO, "old/demo")
    ran = project.path / "ran"
    Path("old/demo/validate.py").write_text(f"def test_it(): open({str(ran)!r}, 'w').close()\n")
    info = json.loads(Path("old/run.json").read_text())
    info["challenges"]["demo"]["path"] = "old/demo"
    Path("old/run.json").write_text(json.dumps(info))
    for flags in ([], ["--challenges", "."]):
        assert main(["regrade", "old", *flags]) == 2
        assert "--challenges=PATH, if you trust it" in capsys.readouterr().err
    assert not ran.exists()
    assert regraded("--challenges", "old/demo").outcome == "passed"
    assert ran.exists()


def test_bad_arguments(record, capsys):
    record(write_42)
    shutil.copytree("old", "other")
    before = contents(Path("old")) | contents(Path("other"))
    for arguments, words in [
        (["nowhere"], "not a run folder"),
        (["old", "--out", "old"], "within the old run"),
        (["old", "--out", "old/new"], "within the old run"),
        (["old", "--out", "other"], "holds a run already"),
        (["old", "-n", "0"], "-n takes"),
        (["old", "--sandbox", "host"], "there is no sandbox"),
    ]:
        assert main(["regrade", *arguments]) == 2
        assert words in capsys.readouterr().err
    assert contents(Path("old")) | contents(Path("other")) == before


@pytest.mark.parametrize(
    ("command", "then", "now", "differs"),
    [
        ("wc -l a", "42 a", "43 a", True),
        ("cat time", "42", "43", True),
        ("sha1sum a", "a1b2c3d4e5", "f1b2c3d4e5", True),
        ("ls", "a\nb", "a", True),
        ("uniq a", "a\na", "a", True),
        ("find", "a\nb", "b\na", False),
        ("ls -l", "-rw- 3 Dec  5 06:10 a", "-rw- 3 Jan 15 17:45 a", False),
        ("date", "Fri Dec 25 06:10:43 UTC 2026", "Sat Jan  2 07:00:01 UTC 2027", False),
        ("make test", "Ran 3 tests in 0.012s", "Ran 3 tests in 1.5s", False),
        ("make test", "Ran 3 tests in 0.012s", "Ran 4 tests in 0.012s", True),
        ("sleep 9 &", "[1] 17", "[1] 230", False),
        ("ps ax | grep x", " 17 ? S x", "230 ? S x", False),
        ("mktemp", "/tmp/tmp.Ab3dEf6hIj", "/tmp/tmp.Zz9yXw8vUt", False),
        ("git commit", "[main 1a2b3c4] x", "[main 9f8e7d6] x", False),
    ],
)
def test_outputs_that_differ(command, then, now, differs):
    old, new = ([Action(step=1, kind="run", input=command, output=o)] for o in (then, now))
    assert bool(list(divergence.of_actions(old, new))) == differs


def test_exit_codes_and_changes_that_differ():
    old, new = ([Action(step=3, kind="run", input="x", exit_code=code)] for code in (0, 1))
    assert list(divergence.of_actions(old, new)) == [
        "step 3, `x`: exit code 1; in the recording, exit code 0"
    ]
    then, now = (
        Changes(changes=[Change(path=p, kind="added", diff=d) for p, d in files.items()])
        for files in ({"a": "+1", "b": "", ".git/objects/1": ""}, {"a": "+2", ".git/objects/2": ""})
    )
    assert list(divergence.of_changes(then, now)) == [
        "a has '+2' instead of '+1'",
        "b was untouched; in the recording, added",
    ]
