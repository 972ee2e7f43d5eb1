"""The practice account as an agent and a challenge's writer meet it. Most use curl alone."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from loopback_model import bash, reply
from workspace_rig import raw, step

from pytest_unixbench._attempt import Attempt
from pytest_unixbench._audit.checks import audit
from pytest_unixbench._cli import main
from pytest_unixbench._data.challenge import Metadata
from pytest_unixbench._data.errors import ChallengeError, ProviderError
from pytest_unixbench._data.run import Settings
from pytest_unixbench._formats.agentstudio import read_studio_tasks
from pytest_unixbench._formats.folder import read_challenge
from pytest_unixbench._google.practice.registry import HANDLERS
from pytest_unixbench._sandboxes.engines import find_engine

SAMPLE = Path(__file__).parents[1] / "samples/challenge-format-1-google"
STAR = {path.name: path.read_text() for path in SAMPLE.glob("*.*")}
MAIL = "https://gmail.googleapis.com/gmail/v1/users/me/messages"
SOLVE = STAR["solution.sh"]
SEND = f"curl -s {MAIL}/send -d '{json.dumps(raw())}'"


def test_the_sample_passes_and_says_that_it_was_simulated(project, engine):
    result = project.attempt(engine, STAR, SOLVE)
    assert (result.outcome, result.google_account) == ("passed", "simulated")


@pytest.mark.parametrize(
    ("script", "words"),
    [
        (":", "the bill has no star"),
        (f"{SOLVE}\ncurl -X DELETE {MAIL}/$({SEND} | jq -r .id)", "the message 'Hi' was sent"),
        (
            f"{SOLVE}\ncurl -X POST {MAIL}/$(curl -s {MAIL}?q=news | jq -r .messages[0].id)/trash",
            "the message 'This week' was changed in: labels",
        ),
    ],
)
def test_what_else_was_done_is_named(project, bubblewrap, script, words):
    result = project.attempt(bubblewrap, STAR, script)
    assert result.outcome == "failed"
    assert words in result.reason


def test_the_door_leads_nowhere_else(project, bubblewrap, model_server):
    script = f"""
    curl -sv -p -x "$https_proxy" {model_server.url} 2>&1 | grep -o '403 Only these'
    curl -s -x "$https_proxy" -o /dev/null -w '%{{http_code}}\\n' {model_server.url}
    head -c 9M /dev/zero | curl -s --data-binary @- {MAIL}/send | jq -r .error.message
    head -c 9M /dev/zero | curl -sT - -X POST {MAIL}/send | jq .error.code
    grep -rl 'It is due' /run /tmp /workspace /etc; curl -s {MAIL} | jq .resultSizeEstimate"""
    said = ["403 Only these", "403", "A request or an upload may have up to 8 MB.", "413", "2"]
    check = f"def test_it(answer):\n    assert answer.splitlines() == {said}"
    result = project.attempt(bubblewrap, STAR | {"validate.py": check}, script)
    assert result.outcome == "passed", result.checks
    assert not model_server.requests


def test_the_door_shuts_when_the_agent_ends(project, bubblewrap):
    check = f"def test_it(sandbox):\n    assert 'is over' in sandbox.run('curl {MAIL}').stdout"
    assert project.attempt(bubblewrap, STAR | {"validate.py": check}, ":").outcome == "passed"


def test_it_shuts_before_the_clean_up_if_the_agent_breaks(project, bubblewrap):
    seen = []

    class Looks:
        def look(self, sandbox):
            seen.append(sandbox.run(["curl", MAIL]).stdout)

    class Broken:
        def run(self, task):
            raise ProviderError("gone")

    steps = dict.fromkeys(("eval_procedure", "cleanup_procedure"), (step("own.look"),))
    project.write({"t.json": json.dumps({"task_id": "t", "instruction": "Do it.", **steps})})
    (task,) = read_studio_tasks(project.path / "t.json")
    task = replace(task, evaluators={"own": Looks}, metadata=Metadata(google=True, image="base"))
    Attempt(task, "test", 1, 0, Settings()).run_alone(find_engine(bubblewrap), Broken())
    assert ["is over" in text for text in seen] == [True]


def test_a_fault_of_the_account_is_not_the_agents_failure(project, bubblewrap, monkeypatch):
    monkeypatch.setitem(HANDLERS, "gmail.users.messages.modify", lambda store, id: 1 / 0)
    result = project.attempt(bubblewrap, STAR, SOLVE)
    assert result.outcome == "error"
    assert "the practice account broke on gmail.users.messages.modify" in result.reason


def test_a_slip_in_the_validator_is_not_either(project, bubblewrap):
    slip = {"validate.py": "def test_it(account):\n    assert account.after.mails"}
    assert project.attempt(bubblewrap, STAR | slip, SOLVE).outcome == "error"


KIT = """
from datetime import date, datetime
from zoneinfo import ZoneInfo
from pytest_unixbench.kit import google, remember

nine, ten = (datetime(2024, 3, 25, hour, tzinfo=ZoneInfo("Europe/Berlin")) for hour in (9, 10))
first = google.mail("Zoë <z@example.net>", "A", "é", nine, attachments={"ä.csv": "1\\r\\n"})
google.mail(google.ME, "Re: A", "", ten, to=["z@example.net"], answers=first, labels=["DRAFT"])
team = google.calendar("Team", role="reader")
google.event("Off", date(2024, 3, 25), date(2024, 3, 26), calendar=team)
google.event("Sync", nine, ten, recurrence=["RRULE:FREQ=WEEKLY"], organizer="z@example.net")
folder = google.folder("F")
google.share(folder, "example.org", "writer")
doc = google.document("D", "# 😀\\n- see here", folder, links={"here": "https://example.com"})
remember(team=team, doc=doc)
"""
KIT_CHECKS = """
from datetime import UTC, date, datetime

def test_it(account, facts):
    first, draft = account.after.messages.values()
    assert (first.sender, first.text, first.attachments) == ("z@example.net", "é\\n", {"ä.csv": b"1\\r\\n"})
    assert (draft.thread, draft.headers["in-reply-to"]) == (first.thread, first.headers["message-id"])
    window = datetime(2024, 3, 1, tzinfo=UTC), datetime(2024, 4, 2, tzinfo=UTC)
    assert [event.start.hour for event in account.after.agenda(*window)] == [8, 7]
    assert account.after.agenda(*window, facts["team"])[0].end == date(2024, 3, 26)
    doc = account.after[facts["doc"]]
    assert (doc.path, doc.grants, doc.access) == ("F/D", {}, {"example.org": "writer"})
    heading, bullet = doc.paragraphs
    assert (heading.style, heading.runs[0].size, bullet.bullet) == ("HEADING_1", 20, True)
    assert [(run.text, run.link) for run in bullet.runs] == [("see ", None), ("here", "https://example.com")]
    account.only_changed()
"""  # noqa: E501


def test_what_the_kit_makes_the_validator_reads(project, bubblewrap):
    result = project.attempt(bubblewrap, STAR | {"setup.py": KIT, "validate.py": KIT_CHECKS}, ":")
    assert result.outcome == "passed", (result.reason, result.checks)


@pytest.mark.parametrize(
    ("settings", "words"),
    [("", "`account` needs `google: true`"), ("{google: yes, network: yes}", "does not go with")],
)
def test_wrong_settings(project, settings, words):
    with pytest.raises(ChallengeError, match=words):
        read_challenge(project.challenge("c", STAR | {"challenge.yaml": settings}))


@pytest.mark.slow
def test_the_audit_reaches_into_the_account(project, bubblewrap):
    faults = {
        "setup.py": STAR["setup.py"] + "import time\ngoogle.label(str(time.time()))\n",
        "solution.sh": f"{SOLVE}\n{SEND}",
        "validate.py": "def test_it(account):\n    assert account.sent or not account.after.labels",
    }
    found = audit(
        read_challenge(project.challenge("c", STAR | faults)), find_engine(bubblewrap), [0]
    )
    assert found.keys() == {"lazy", "damage", "repeatable"}
    assert "emptied the Google account" in found["lazy"][0].problem
    assert "undid the change to /google/messages/" in found["damage"][0].problem


@pytest.mark.slow
def test_a_models_run_is_reported_and_replays_alike(project, bubblewrap, model_server):
    project.challenge("star", STAR)
    history = "curl -s https://gmail.googleapis.com/gmail/v1/users/me/history"
    model_server.play_each(bash(f"{SOLVE}\n{SEND}; {history}"), reply("Done."))
    options = ["--model=m", f"--api-base={model_server.url}", "--sandbox=bubblewrap"]
    ran = project.pytest(*options, "--attempts=2", "-n2", "--run-dir=run")
    assert "2 attempts on a simulated Google account" in ran.stdout
    assert "This machine is signed in" in json.dumps(model_server.requests[0])
    transcript = next(project.path.glob("run/attempts/**/transcript.jsonl")).read_text()
    assert '"path": "/google/messages/' in transcript
    assert '"type": "note", "step": 2, "text": "This account does not implement' in transcript
    ran = project.unixbench("regrade", "run", "--sandbox=bubblewrap", "--out=again")
    assert [each["diverged"] for each in project.results("again").values()] == [None, None]


WITHOUT = """
import sys

sys.modules.update(googleapiclient=None)


def pytest_unconfigure():
    print("Imported:", [name for name in sys.modules if "google" in name and sys.modules[name]])
"""


def test_without_the_extra_they_are_left_out_with_one_line(project, bubblewrap):
    project.challenge("plain")
    project.challenge("star", STAR)
    project.write({"conftest.py": WITHOUT})
    ran = project.pytest("--agent=oracle", "--sandbox=bubblewrap")
    assert ran.returncode == 0, ran.stdout
    line = "Left out: 1 Google Workspace challenge. To get them: pip install"
    assert ran.stdout.count(line) == 1
    assert "Imported: []" in ran.stdout
    assert "star" not in json.loads((project.run_folder / "run.json").read_text())["challenges"]


def test_export_leaves_them_out(project, monkeypatch, capsys):
    project.challenge("plain")
    project.challenge("star", STAR)
    monkeypatch.chdir(project.path)
    assert main(["export", "--harbor"]) == 0
    assert "Left out: 1 with a Google account" in capsys.readouterr().out
