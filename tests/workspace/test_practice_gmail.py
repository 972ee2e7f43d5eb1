"""The practice account's Gmail, through the real client."""

import base64

import pytest
from workspace_rig import Google, raw, refused

from pytest_unixbench._google.client import every


@pytest.fixture
def users():
    return Google().gmail.users()


def test_a_sent_message_reads_back_in_each_format(users):
    data = bytes(range(256))
    body = raw("Grüße", {"ü.bin": data}, Subject="Größe", From="me", Cc="bo@example.net")
    messages = users.messages()
    ids = {"userId": "me", "id": messages.send(userId="me", body=body).execute()["id"]}
    full = messages.get(**ids).execute()
    headers = {each["name"]: each["value"] for each in full["payload"]["headers"]}
    assert (headers["Subject"], headers["From"]) == ("Größe", "me@example.com")
    assert (full["labelIds"], full["snippet"]) == (["SENT"], "Grüße")
    text, file = full["payload"]["parts"]
    assert base64.urlsafe_b64decode(text["body"]["data"]).decode() == "Grüße\n"
    assert file["filename"] == "ü.bin"
    request = messages.attachments().get(
        userId="me", messageId=ids["id"], id=file["body"]["attachmentId"]
    )
    assert base64.urlsafe_b64decode(request.execute()["data"]) == data
    brief = messages.get(**ids, format="metadata", metadataHeaders=["cc"]).execute()
    assert brief["payload"]["headers"] == [{"name": "Cc", "value": "bo@example.net"}]
    whole = base64.urlsafe_b64decode(messages.get(**ids, format="raw").execute()["raw"])
    assert whole.count(b"From:") == 1
    assert "payload" not in messages.get(**ids, format="minimal").execute()


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({}, "'raw'"),
        ({"raw": "not base64!"}, "Base64"),
        (raw(To=""), "Recipient address required"),
        (raw(To="nobody"), "Invalid To"),
    ],
)
def test_what_cannot_be_sent(users, body, words):
    with refused(400, words):
        users.messages().send(userId="me", body=body).execute()
    assert users.messages().list(userId="me").execute() == {"resultSizeEstimate": 0}


def test_a_reply_needs_the_threads_id_and_subject(users):
    def send(**changes):
        body = raw(Subject=changes.pop("subject")) | changes
        return users.messages().send(userId="me", body=body).execute()["threadId"]

    thread = send(subject="Plan")
    assert send(subject="Re: Plan", threadId=thread) == thread
    assert thread not in (send(subject="Other", threadId=thread), send(subject="Re: Plan"))
    assert len(users.threads().get(userId="me", id=thread).execute()["messages"]) == 2
    users.threads().trash(userId="me", id=thread).execute()
    assert len(users.threads().list(userId="me").execute()["threads"]) == 2


def test_a_header_can_be_copied_into_a_reply(users):
    messages, name = users.messages(), '"Bérg, Ada" <ada@example.net>'
    id = messages.import_(userId="me", body=raw(From=name)).execute()["id"]
    read = messages.get(userId="me", id=id, format="metadata", metadataHeaders="From").execute()
    assert read["payload"]["headers"] == [{"name": "From", "value": name}]
    messages.send(userId="me", body=raw(To="undisclosed-recipients:;", Bcc=name)).execute()


def test_a_draft_keeps_its_id_until_it_is_sent(users):
    drafts = users.drafts()
    id = drafts.create(userId="me", body={"message": raw("one", To="")}).execute()["id"]
    with refused(400, "Recipient"):
        drafts.send(userId="me", body={"id": id}).execute()
    assert drafts.update(userId="me", id=id, body={"message": raw("two")}).execute()["id"] == id
    sent = drafts.send(userId="me", body={"id": id}).execute()
    assert every(drafts, "drafts", userId="me") == []
    assert [each["id"] for each in every(users.messages(), "messages", userId="me")] == [sent["id"]]
    assert users.messages().get(userId="me", id=sent["id"]).execute()["snippet"] == "two"


def test_labels(users):
    labels, messages = users.labels(), users.messages()
    label = labels.create(userId="me", body={"name": "Work"}).execute()["id"]
    with refused(409):
        labels.create(userId="me", body={"name": "work"}).execute()
    with refused(400, "system label"):
        labels.delete(userId="me", id="INBOX").execute()
    id = messages.send(userId="me", body=raw()).execute()["id"]
    for change in ({"addLabelIds": ["Work"]}, {"removeLabelIds": ["SENT"]}):
        with refused(400, "Invalid label"):
            messages.modify(userId="me", id=id, body=change).execute()
    with refused(404):  # and so none is changed
        body = {"ids": [id, "gone"], "addLabelIds": ["STARRED"]}
        messages.batchModify(userId="me", body=body).execute()
    messages.modify(userId="me", id=id, body={"addLabelIds": [label]}).execute()
    assert labels.get(userId="me", id=label).execute()["messagesTotal"] == 1
    labels.delete(userId="me", id=label).execute()
    assert messages.get(userId="me", id=id).execute()["labelIds"] == ["SENT"]


@pytest.fixture(scope="module")
def mailbox():
    users, names = Google().gmail.users(), {}
    label = users.labels().create(userId="me", body={"name": "Trips/New York"}).execute()["id"]
    for name, labels, day, body in [
        ("a", ["INBOX", "UNREAD"], "1 Mar 2024 07:59", {"From": "Ada Berg <ada@shop.example>"}),
        ("b", [label], "1 Mar 2024 08:00", {"Subject": "Re: travel plan", "text": "plan one"}),
        ("c", ["SENT"], "2 Mar 2024 12:00", {"From": "me@example.com", "Cc": "cy@example.org"}),
        ("d", ["TRASH"], "3 Mar 2024 12:00", {"Subject": "travel"}),
        ("e", ["INBOX"], "31 Dec 2024 12:00", {"attachments": {"Bill 7.pdf": b"x" * 3000}}),
    ]:
        message = raw(Date=f"{day} +0000", **body) | {"labelIds": labels}
        names[users.messages().import_(userId="me", body=message).execute()["id"]] = name
    return users.messages(), names


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("", "ecba"),
        ("from:ada@shop.example", "a"),
        ("from:berg is:unread", "a"),
        ("from:me", "c"),
        ("to:cy", "c"),
        ("trave", ""),
        ("subject:Travel", "b"),
        ("subject:'travel plan'", "b"),
        ('subject:"Re: travel plan"', "b"),
        ('"plan travel"', ""),
        ("subject:(plan travel)", "b"),
        ("travel in:anywhere", "db"),
        ("in:trash", "d"),
        ("label:trips-new-york", "b"),
        ('label:"Trips/New York"', "b"),
        ("-in:inbox -in:sent", "b"),
        ("hello in:sent OR is:unread", "ca"),
        ("{from:me filename:pdf}", "ec"),
        ("-(from:me OR has:attachment)", "ba"),
        ("before:2024/03/01", "a"),
        ("after:2024-03-01 older_than:2d", "cb"),
        ("newer_than:1d larger:3k", "e"),
        ("has:userlabels", "b"),
        ("category:primary", "ea"),
    ],
)
def test_search(mailbox, query, found):
    messages, names = mailbox
    listed = every(messages, "messages", userId="me", q=query, maxResults=2)
    assert "".join(names[each["id"]] for each in listed) == found


@pytest.mark.parametrize(
    ("query", "status"), [("a AROUND 3 b", 501), ("after:soon", 400), ("(" * 500, 400)]
)
def test_a_search_that_cannot_be_done_is_not_an_empty_one(mailbox, query, status):
    with refused(status):
        mailbox[0].list(userId="me", q=query).execute()
