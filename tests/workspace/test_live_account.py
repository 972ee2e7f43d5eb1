"""The live account's path, with Google played on loopback."""

import json
import os
import pty
import sys
from itertools import groupby
from pathlib import Path
from urllib.parse import parse_qs, urlsplit
from urllib.request import urlopen

import pytest
from googleapiclient.http import MediaInMemoryUpload
from loopback_google import ACCESS, REFRESH, SECRET, TOKEN_URI, LoopbackGoogle
from loopback_model import bash, reply
from projects import finish
from workspace_rig import at, raw, refused, step

from pytest_unixbench._cli import main
from pytest_unixbench._data.errors import UsageError
from pytest_unixbench._google import live, login
from pytest_unixbench._google.client import Client
from pytest_unixbench._google.endpoint import Endpoint
from pytest_unixbench._google.wire import Reply, json_reply

STORED = login.Login("client", TOKEN_URI, SECRET, REFRESH, "me@example.com")
CLIENT = {"client_id": "client", "client_secret": SECRET, "token_uri": TOKEN_URI}
CLIENT |= {"auth_uri": "https://accounts.example/auth"}


@pytest.fixture(autouse=True)
def server(tmp_path_factory, monkeypatch):
    """Every test here, and every program that it starts, has this as its way to Google."""
    with LoopbackGoogle(tmp_path_factory.mktemp("google")) as server:
        for name, value in server.env.items():
            monkeypatch.setenv(name, value)
        monkeypatch.setattr(live, "FIRST_WAIT_SECONDS", 0)
        yield server
        server.shutdown()


def log_in(project, typed, answer="code=granted"):
    project.write({"credentials.json": json.dumps({"installed": CLIENT})})
    keyboard, terminal = pty.openpty()
    os.write(keyboard, f"{typed}\n".encode())
    command = Path(sys.executable).with_name("unixbench"), "google", "login", "--no-browser"
    process, said, asked = project.start(*command, stdin=terminal), "", {}
    for line in process.stdout:
        said += line
        if line.startswith(CLIENT["auth_uri"]):
            asked = {key: value[0] for key, value in parse_qs(urlsplit(line.strip()).query).items()}
            urlopen(f"{asked['redirect_uri']}?{answer}&state={asked['state']}").close()
    for descriptor in (keyboard, terminal):
        os.close(descriptor)
    return finish(process).returncode, said, asked


def test_login_warns_asks_and_stores_for_this_user_alone(project, capsys):
    code, said, asked = log_in(project, "yes")
    assert code == 0, said
    assert all(words in said for words in ("DELETE", "SEND MAIL", "Logged in as me@example.com"))
    assert not any(secret in said for secret in (ACCESS, REFRESH, SECRET))
    assert asked["scope"].split() == login.SCOPES
    assert login.load() == STORED
    modes = [path.stat().st_mode & 0o777 for path in (login.path(), login.path().parent)]
    assert modes == [0o600, 0o700]
    login.path().chmod(0o644)
    assert main(["google", "status"]) == 2
    assert "yours alone" in capsys.readouterr().err
    assert main(["google", "logout"]) == 0
    assert not login.path().exists()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("typed", "answer", "scopes", "words"),
    [
        ("", "", 4, "no consent was given"),
        ("yes", "error=access_denied", 4, "access_denied"),
        ("yes", "code=granted", 1, "tick every box"),
    ],
)
def test_a_login_that_fails_stores_nothing(project, server, typed, answer, scopes, words):
    server.scopes = login.SCOPES[:scopes]
    code, said, _ = log_in(project, typed, answer)
    assert (code, words in said) == (2, True), said
    assert not login.path().exists()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (json.dumps({"installed": CLIENT}), "add --consent"),
        (json.dumps({"web": CLIENT}), "of the type Desktop app"),
        ("[", "of the type Desktop app"),
        (None, "cannot read the OAuth client"),
    ],
)
def test_a_login_that_cannot_begin(project, server, capsys, text, words):
    project.write({"c.json": text})
    assert main(["google", "login", f"--credentials={project.path / 'c.json'}"]) == 2
    assert words in capsys.readouterr().err
    assert not server.requests


@pytest.fixture
def account():
    account = live.Live(STORED)
    yield account
    account.close()


@pytest.fixture
def client(account):
    return Client(Endpoint(account.carry_out).answer)


def fail_with(server, *replies, after_doing_it=False):
    waiting = list(replies)

    def fault(request):
        if waiting and request.url != TOKEN_URI:
            if after_doing_it:
                server.account.endpoint.answer(request)
            return waiting.pop(0)
        return None

    server.fault = fault


def test_calls_arrive_as_they_were_made(client, server, account):
    content, files = b"\r\n\0\n", client.drive.files()
    id = files.create(body={"name": "é/?"}, media_body=MediaInMemoryUpload(content)).execute()["id"]
    assert files.get_media(fileId=id).execute() == content
    assert files.list(q="name = 'é/?'", supportsAllDrives=True).execute()["files"][0]["id"] == id
    sent = len(server.requests)
    with refused(404):
        files.delete(fileId="..").execute()
    with refused(501, "forwardingAddresses"):
        client.gmail.users().settings().forwardingAddresses().create(userId="me").execute()
    with refused(501):
        client.calendar.calendarList().patch(calendarId="primary", body={}).execute()
    assert (len(server.requests), len(account.not_built)) == (sent, 2)


def test_a_primary_calendar_that_was_shared_is_refused_too(server):
    calendars = server.account.calendar.calendars()
    calendars.insert(body={"id": "ada@example.net", "summary": "Ada"}).execute()
    with pytest.raises(UsageError, match="primary calendar"):
        live.whose(STORED, "ada@example.net")
    assert live.whose(STORED, calendars.insert(body={"summary": "T"}).execute()["id"])


def test_throttling_and_outages_are_waited_out(client, server, account):
    slower = json_reply({"error": {"errors": [{"reason": "userRateLimitExceeded"}]}}, 403)
    messages = client.gmail.users().messages()
    fail_with(server, Reply(429, headers={"retry-after": "0"}), slower)
    id = messages.send(userId="me", body=raw()).execute()["id"]
    fail_with(server, Reply(500), Reply(503))
    assert messages.list(userId="me").execute()["resultSizeEstimate"] == 1
    fail_with(server, Reply(503), after_doing_it=True)
    messages.delete(userId="me", id=id).execute()
    assert not account.fault
    fail_with(server, *[Reply(503)] * 6)
    with refused(503):
        messages.list(userId="me").execute()
    assert "Google failed on gmail.users.messages.list" in account.fault


def test_mail_is_never_sent_twice(client, server):
    messages = client.gmail.users().messages()
    fail_with(server, Reply(500), after_doing_it=True)
    with refused(500):
        messages.send(userId="me", body=raw()).execute()
    assert messages.list(userId="me").execute()["resultSizeEstimate"] == 1


def test_no_error_shows_a_token(client, server):
    fail_with(server, json_reply({"error": {"message": f"bad {ACCESS}"}}, 400))
    with refused(400, r"bad \[hidden\]"):
        client.drive.files().list().execute()
    with pytest.raises(UsageError, match="refused the stored login") as raised:
        live.whose(login.Login("client", TOKEN_URI, SECRET, "revoked"))
    assert SECRET not in str(raised.value)


SYNC = {"summary": "Sync", **at("2024-07-01T14:00:00Z", "2024-07-01T15:00:00Z")}
MAIL = {"subject": "Hi", "recipient": "${AS_GMAIL_RECIPIENT}", "body": "Hello"}
TASK = {
    "task_id": "cancel",
    "instruction": "Cancel Sync in ${AS_GCALENDAR_ID}.",
    "reset_procedure": [
        step("gmail.send_message", message_info=MAIL),
        step("google_calendar.create_event", event_info=SYNC),
    ],
    "eval_procedure": [step("google_calendar.check_event_exists", event_info=SYNC, exists=False)],
    "cleanup_procedure": [
        step("google_calendar.clear_calendar"),
        step("gmail.delete_sent_message", message_info=MAIL),
    ],
}
LIVE = ["t.json", "--google-account=live", "--google-recipient=ada@example.net"]
LIVE += ["--sandbox=bubblewrap"]
CANCEL = """#!/usr/bin/env python3
import sys
from googleapiclient.discovery import build
events = build("calendar", "v3").events()
for event in events.list(calendarId=sys.argv[1]).execute()["items"]:
    events.delete(calendarId=sys.argv[1], eventId=event["id"]).execute()
"""


@pytest.mark.slow
def test_attempts_take_turns_and_no_token_gets_out(project, server, google_image, model_server):
    login.save(STORED)
    calendar = server.account.calendar.calendars().insert(body={"summary": "T"}).execute()["id"]
    project.write({"t.json": json.dumps(TASK)})
    look = "env; cat /run/google/*; curl -sv -X POST https://oauth2.googleapis.com/token"
    script = f"{look}\npython3 - {calendar} <<'END'\n{CANCEL}END"
    model_server.play_each(bash(script), reply("Done."))
    options = ["--model=m", f"--api-base={model_server.url}", f"--google-calendar={calendar}"]
    logging = ["--log-level=DEBUG", "-rA", "-l", "--junitxml=junit.xml", "--html=page.html"]
    ran = project.pytest(*LIVE, *options, *logging, "--attempts=4", "-n2")
    assert ran.returncode == 0, ran.stdout
    assert "Using the live Google account me@example.com" in ran.stdout
    assert {each["google_account"] for each in project.results().values()} == {"live"}
    mail = [r.verb for r in server.requests if "/messages/" in r.url and r.verb != "GET"]
    assert [verb for verb, _ in groupby(mail)] == ["POST", "DELETE"] * 4
    written = [path.read_bytes() for path in project.path.rglob("*") if path.is_file()]
    everything = repr([ran.stdout, written, model_server.requests])
    assert "none-is-needed" in everything
    assert not any(secret in everything for secret in (ACCESS, REFRESH, SECRET))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("is_logged_in", "calendar", "words"),
    [
        (False, "any", "run `unixbench google login`"),
        (True, "me@example.com", "primary calendar"),
        (True, "gone", "404 Calendar not found"),
    ],
)
def test_a_live_run_that_cannot_begin(project, server, is_logged_in, calendar, words):
    if is_logged_in:
        login.save(STORED)
    project.write({"t.json": json.dumps(TASK)})
    ran = project.pytest(*LIVE, "--agent=noop", f"--google-calendar={calendar}")
    assert (ran.returncode, words in ran.stdout) == (4, True), ran.stdout
    assert {each.verb for each in server.requests if each.url != TOKEN_URI} <= {"GET"}


@pytest.mark.slow
def test_being_logged_in_does_not_make_a_run_live(project, server, google_image):
    login.save(STORED)
    project.write({"t.json": json.dumps(TASK)})
    project.pytest("t.json", "--agent=noop", "--sandbox=bubblewrap")
    (result,) = project.results().values()
    assert (result["outcome"], result["google_account"]) == ("failed", "simulated")
    assert not server.requests
