"""AgentStudio's evaluators for Google's services."""

import json
from types import SimpleNamespace

import pytest
from workspace_rig import Google, at, raw, refused, step

from pytest_unixbench._data.errors import UsageError
from pytest_unixbench._formats.agentstudio import read_studio_tasks
from pytest_unixbench._google.practice import messages
from pytest_unixbench._google.studio import Calendar, Docs, Drive, Gmail
from pytest_unixbench._validation.studio.procedures import obstacles

HELLO = {"subject": "Hi", "recipient": "ada@example.net", "body": "Hello"}
SYNC = {"summary": "Sync", **at("2024-07-01T14:00:00Z", "2024-07-01T15:00:00Z")}


@pytest.fixture
def google():
    return Google()


def fails(words):
    return pytest.raises(AssertionError, match=words)


def test_neither_a_draft_nor_received_mail_is_sent(google):
    gmail, mailbox = Gmail(google), google.gmail.users().messages()
    gmail.create_draft(HELLO)
    mailbox.import_(userId="me", body=raw() | {"labelIds": ["INBOX"]}).execute()
    gmail.check_draft_exists(HELLO, exists=True)
    with fails("there is no sent message"):
        gmail.check_sent_message_exists(HELLO, exists=True)
    gmail.delete_sent_message({"recipient": "ada@example.net"})
    gmail.delete_draft(HELLO)
    assert mailbox.list(userId="me").execute()["resultSizeEstimate"] == 1


def test_mail_cannot_be_made_to_look_sent(google):
    users, google.practice.store.in_set_up = google.gmail.users(), False
    label = users.labels().create(userId="me", body={"name": "Sent!"}).execute()["id"]
    users.messages().insert(userId="me", body=raw() | {"labelIds": [label]}).execute()
    with refused(501, "among the sent"):
        users.messages().insert(userId="me", body=raw() | {"labelIds": ["SENT"]}).execute()
    Gmail(google).check_sent_message_exists(HELLO, exists=False)


@pytest.mark.parametrize(
    ("wanted", "exists"),
    [
        ({"recipient": "Ada <ADA@example.net>", "cc": "bo@example.net", "attachment": "b"}, True),
        ({"subject": 'A "plan"', "body": " Hello ", "body_contains": "ell"}, True),
        ({"subject": "A plan"}, False),
        ({"body": "Hell"}, False),
        ({"body_contains": "bye"}, False),
        ({"recipient": "bo@example.net"}, False),
        ({"attachment": "c"}, False),
        ({"body": "Hello", "in": "draft"}, False),
    ],
)
def test_what_a_message_must_have(google, wanted, exists):
    body = raw("Hello", {"a": b"", "b": b"1"}, Subject='A "plan"', Cc="Bo <bo@example.net>")
    google.gmail.users().messages().send(userId="me", body=body).execute()
    Gmail(google).check_sent_message_exists(wanted, exists)
    with fails("there is"):
        Gmail(google).check_sent_message_exists(wanted, not exists)


def test_a_message_that_is_gone_is_neither_important_nor_untrashed(google):
    gmail = Gmail(google)
    gmail.send_message(HELLO)
    with fails("lacks the label IMPORTANT"):
        gmail.is_email_marked_important(HELLO, gt=True)
    gmail.trash_message(HELLO)
    gmail.is_email_in_trash(HELLO, in_trash=True)
    gmail.delete_sent_message(HELLO, include_trash=True)
    with fails("there is no sent message"):
        gmail.is_email_marked_important(HELLO, gt=True)
    with fails("there is no sent message"):
        gmail.is_email_in_trash(HELLO, in_trash=False)


def test_labels_by_name(google):
    gmail = Gmail(google)
    gmail.create_label("Work")
    gmail.create_label("Work")  # as after a clean-up that broke
    gmail.send_message(HELLO)
    gmail.email_has_label(HELLO, "work", gt=False)
    with fails("there is still a label"):
        gmail.check_label_exists("work", exists=False)
    gmail.delete_label("WORK")
    gmail.check_label_exists("Work", exists=False)


@pytest.fixture
def task(google):
    return SimpleNamespace(
        calendar=google.calendar.calendars().insert(body={"summary": "Tasks"}).execute()["id"]
    )


def test_resets_reach_the_last_page(google, task, monkeypatch):
    monkeypatch.setattr(messages, "MOST_IN_A_PAGE", 2)
    gmail, calendar = Gmail(google), Calendar(google)
    for _ in range(5):
        gmail.send_message(HELLO)
    gmail.delete_sent_message(HELLO)
    assert google.gmail.users().getProfile(userId="me").execute()["messagesTotal"] == 0
    for _ in range(251):
        calendar.create_event(task, SYNC)
    calendar.clear_calendar(task)
    assert google.calendar.events().list(calendarId=task.calendar).execute()["items"] == []


def test_a_time_is_the_same_in_any_zone(google, task):
    calendar, weekly = Calendar(google), {"recurrence": ["RRULE:FREQ=WEEKLY"]}
    google.calendar.calendars().patch(
        calendarId=task.calendar, body={"timeZone": "Asia/Kolkata"}
    ).execute()
    local = at("2024-01-01T10:00:00", "2024-01-01T11:00:00", "America/New_York")
    calendar.create_event(task, SYNC | local | weekly)
    calendar.check_event_exists(task, SYNC | weekly, exists=True)
    calendar.check_event_exists(task, local, exists=True)
    in_winter = at("2024-01-01T14:00:00Z", "2024-01-01T15:00:00Z")
    for other in (in_winter, {"attendees": [{"email": "a@example.net"}]}, {"colorId": "11"}):
        calendar.check_event_exists(task, SYNC | other, exists=False)
    calendar.delete_event(task, SYNC)
    calendar.check_event_exists(task, SYNC, exists=False)
    calendar.clear_calendar(task)
    calendar.check_event_exists(task, local, exists=False)


def test_deleting_the_calendar_fails_the_task(google, task):
    google.calendar.calendars().delete(calendarId=task.calendar).execute()
    with fails("the calendar cannot be read"):
        Calendar(google).check_event_exists(task, SYNC, exists=False)


@pytest.mark.parametrize("name", ["primary", "me@example.com"])
def test_resets_refuse_the_primary_calendar(google, name):
    google.calendar.events().insert(calendarId=name, body=SYNC).execute()
    before, calendar, task = google.state(), Calendar(google), SimpleNamespace(calendar=name)
    for reset, *more in (
        [calendar.clear_calendar],
        [calendar.create_event, SYNC],
        [calendar.delete_event, SYNC],
    ):
        with pytest.raises(UsageError, match="primary calendar"):
            reset(task, *more)
    assert google.state() == before


def restyle(google, start, end, **style):
    (file,) = google.drive.files().list().execute()["files"]
    request = {"range": {"startIndex": start, "endIndex": end}, "textStyle": style}
    body = {"requests": [{"updateTextStyle": request | {"fields": ",".join(style)}}]}
    google.docs.documents().batchUpdate(documentId=file["id"], body=body).execute()


def test_a_format_must_cover_the_whole_text(google):
    docs, large = Docs(google), {"magnitude": 14, "unit": "PT"}
    docs.create_document("Ada's", "A big note")
    restyle(google, 3, 6, fontSize=large, bold=True)
    with fails("is in Arial at 11 and Arial at 14, not Arial at 14"):
        docs.text_format_match("Ada's", "big note", "Arial", 14)
    restyle(google, 6, 11, fontSize=large)
    docs.text_format_match("Ada's", "big note", "Arial", 14)


def test_half_a_link_is_neither_there_nor_gone(google):
    docs, link = Docs(google), {"text": "Click", "url": "https://example.com"}
    with fails("there is no document"):
        docs.hyperlink_match("Guide", **link, exists=False)
    docs.create_document("Guide", "😀 ", link)
    docs.hyperlink_match("Guide", **link, exists=True)
    restyle(google, 4, 6, link=None)
    for exists in (True, False):
        with fails("link from 'Click'"):
            docs.hyperlink_match("Guide", **link, exists=exists)


def test_what_is_in_the_trash_is_neither_there_nor_gone(google):
    docs, drive, files = Docs(google), Drive(google), google.drive.files()
    docs.create_document("Notes", "one\ntwo")
    docs.check_doc_exists("Notes", exists=True, content="one\ntwo")
    docs.delete_document("Notes", content="one")
    (file,) = files.list().execute()["files"]
    files.update(fileId=file["id"], body={"trashed": True}).execute()
    with fails("there is no document"):
        docs.check_doc_exists("Notes", exists=True)
    with fails("still a file 'Notes', in the trash"):
        drive.check_file_exists("Notes", exists=False)
    drive.create_folder("Notes")
    drive.delete_file("Notes")
    drive.check_folder_exists("Notes", exists=True)
    drive.delete_folder("Notes")
    drive.check_file_exists("Notes", exists=False)


@pytest.mark.parametrize(
    ("only", "words"),
    [
        (step("gmail.check_draft_exists", draft_info={}, exists=True), "at least 1 item"),
        (step("gmail.check_draft_exists", draft_info={"title": "a"}, exists=True), "'subject'"),
        (step("google_calendar.clear_calendar"), "checks nothing"),
    ],
)
def test_a_task_that_could_not_be_graded_rightly_is_unsupported(tmp_path, only, words):
    task = {"task_id": "t", "instruction": "Do it.", "eval_procedure": [only]}
    (tmp_path / "t.json").write_text(json.dumps(task))
    (read,) = read_studio_tasks(tmp_path / "t.json")
    assert words in " ".join(obstacles(read))
