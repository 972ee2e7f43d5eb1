"""Requests and replies are held to the discovery documents, and no request breaks the account."""

import json
import random
from urllib.parse import quote, urlencode

import pytest
from googleapiclient.http import BatchHttpRequest, MediaInMemoryUpload
from workspace_rig import Google, at, raw, refused

from pytest_unixbench._google import discovery
from pytest_unixbench._google.contents import Account
from pytest_unixbench._google.practice import store
from pytest_unixbench._google.practice.registry import HANDLERS
from pytest_unixbench._google.practice.tree import DOCUMENT, FOLDER
from pytest_unixbench._google.wire import Request

METHODS = {each.id: each for api in discovery.VERSIONS for each in discovery.methods(api)}
LABELS, FILES = "gmail/v1/users/me/labels", "drive/v3/files"


def ask(google, verb, path, body=b"", **headers):
    data = body if isinstance(body, bytes) else json.dumps(body).encode()
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    return google.endpoint.answer(
        Request(verb, f"https://www.googleapis.com/{path}", headers, data)
    )


def test_each_implemented_method_is_one_of_googles():
    assert HANDLERS.keys() <= METHODS.keys()


@pytest.mark.parametrize(
    ("verb", "path", "body", "status", "words"),
    [
        ("GET", "gmail/v1/users/me/letters", b"", 404, "is no method of"),
        ("GET", "gmail/v1/users/me/history", b"", 501, "gmail.users.history.list"),
        ("GET", "gmail/v1/users/ada@example.net/labels", b"", 403, "Delegation denied"),
        ("GET", f"{LABELS}?colour=red", b"", 400, 'Unknown parameter "colour"'),
        ("GET", f"{FILES}?pageSize=many", b"", 400, "expected integer"),
        ("GET", f"{FILES}?pageSize=1001", b"", 400, "expected 1 to 1000"),
        ("GET", f"{FILES}?pageToken=x", b"", 400, "Invalid pageToken"),
        ("GET", f"{FILES}?fields=files(title)", b"", 400, "Invalid field selection title"),
        ("GET", f"{FILES}?fields=+", b"", 400, "Invalid field selection"),
        ("GET", f"{FILES}?driveId=1", b"", 501, "the parameter driveId"),
        ("GET", f"{FILES}/x/export", b"", 400, "Required parameter: mimeType"),
        ("POST", FILES, {"folderColorRgb": "#fff"}, 501, "the field folderColorRgb"),
        ("POST", f"{FILES}?fields=title", {}, 400, "Invalid field selection"),
        ("POST", LABELS, {"title": "a"}, 400, 'Unknown name "title"'),
        ("POST", LABELS, {"name": ["a"]}, 400, "'body.name': expected string"),
        ("POST", LABELS, {"name": "a", "type": "mine"}, 400, "one of system, user"),
        ("POST", LABELS, b'{"name": "\\ud800"}', 400, "Invalid JSON"),
        ("POST", LABELS, b"[" * 10**5, 400, "Invalid JSON"),
        ("POST", f"upload/{FILES}?uploadType=multipart", b"x", 400, "boundary"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_refusal_says_why_and_changes_nothing(verb, path, body, status, words):
    google = Google()
    before = google.state()
    reply = ask(google, verb, path, body)
    error = json.loads(reply.body)["error"]
    assert reply.status == error["code"] == status
    assert words in error["message"]
    assert google.state() == before


def test_a_reply_that_does_not_fit_is_our_fault(monkeypatch):
    monkeypatch.setitem(HANDLERS, "gmail.users.labels.list", lambda store: {"labels": [{"id": 1}]})
    google = Google()
    assert ask(google, "GET", LABELS).status == 500
    assert "'reply.labels[0].id': expected string" in google.practice.fault


def test_fields_selects():
    google = Google()
    ask(google, "POST", FILES, {"name": "a"})
    reply = ask(google, "GET", f"{FILES}?fields=kind,files(name,owners/me)")
    expected = {"kind": "drive#fileList", "files": [{"name": "a", "owners": [{"me": True}]}]}
    assert json.loads(reply.body) == expected


def test_a_batch_answers_each_call():
    google, answers = Google(), {}
    labels = google.gmail.users().labels()

    def keep(id, reply, error):
        answers[id] = error.status_code if error else reply["name"]

    batch = BatchHttpRequest(keep, "https://gmail.googleapis.com/batch")
    for id in ("first", "again"):
        batch.add(labels.create(userId="me", body={"name": "Größe"}), request_id=id)
    batch.execute()
    assert answers == {"first": "Größe", "again": 409}


def test_a_batch_stops_when_the_time_is_over():
    google = Google()
    body = f"--b\n\nPOST /{FILES} HTTP/1.1\n\n{{}}\n" * 3 + "--b--"
    headers = {"content-type": "multipart/mixed; boundary=b"}
    request = Request("POST", "https://www.googleapis.com/batch", headers, body.encode())
    reply = google.endpoint.answer(request, lambda: not google.practice.store.files)
    assert (len(google.practice.store.files), reply.body.count(b"HTTP/1.1 403")) == (1, 2)


def test_an_upload_in_base64_and_of_no_type():
    google = Google()
    body = b"--b\n\n{}\n--b\nContent-Type:\nContent-Transfer-Encoding: base64\n\nYWJj\n--b--"
    reply = ask(google, "POST", f"upload/{FILES}", body, content_type="multipart/x; boundary=b")
    file = json.loads(reply.body)
    assert file["mimeType"] == "application/octet-stream"
    assert ask(google, "GET", f"{FILES}/{file['id']}?alt=media").body == b"abc"


def test_a_resumable_upload_in_pieces():
    google = Google()
    started = ask(google, "POST", f"upload/{FILES}?uploadType=resumable", {"name": "a"})
    path = started.headers["location"].partition(".com/")[2]
    assert ask(google, "PUT", path, b"ab", content_range="bytes 0-1/4").status == 308
    assert ask(google, "PUT", path, content_range="bytes */4").headers == {"range": "bytes=0-1"}
    id = json.loads(ask(google, "PUT", path, b"bcd", content_range="bytes 1-3/4").body)["id"]
    assert ask(google, "GET", f"{FILES}/{id}?alt=media").body == b"abcd"


def test_an_event_cannot_take_the_id_of_a_message():
    google = Google()
    id = google.gmail.users().messages().send(userId="me", body=raw()).execute()["id"]
    event = {"id": id, **at("2024-01-01T09:00:00Z", "2024-01-01T10:00:00Z")}
    with refused(409):
        google.calendar.events().insert(calendarId="primary", body=event).execute()


def test_the_account_is_bounded(monkeypatch):
    monkeypatch.setattr(store, "MOST_BYTES", 2**20)
    files = Google().drive.files()
    with refused(403, "holds up to"):
        files.create(media_body=MediaInMemoryUpload(bytes(2**20))).execute()
    assert files.list().execute()["files"] == []


class Chance:
    """Requests that fit the documents, made of the account's own ids and of awkward values."""

    TEXTS = ["", "a", "me", "primary", "root", "INBOX", "UTC", "*", "😀\n", "a@example.net", "bold"]  # noqa: RUF012
    TEXTS += ["2024-03-31", "2024-03-31T02:30:00", "2024-01-01T00:00:00Z", "9999-12-31T23:59:59Z"]
    TEXTS += ["0001-01-01T00:00:00+23:59", "Europe/Berlin", "RRULE:FREQ=MONTHLY;COUNT=3", "user"]
    TEXTS += ["reader", "anyone", "cancelled", "text/plain", FOLDER, DOCUMENT, raw()["raw"], "-(a"]

    def __init__(self, seed):
        self.dice, self.google = random.Random(seed), Google()
        series = at("2024-03-30T02:30:00", "2024-03-30T03:30:00", "Europe/Berlin")
        series["recurrence"] = ["RRULE:FREQ=DAILY;COUNT=3"]
        self.ids = {}
        for kind, path, body in [
            ("messages threads attachments", "gmail/v1/users/me/messages/send", raw()),
            ("drafts", "gmail/v1/users/me/drafts", {"message": raw()}),
            ("labels", LABELS, {"name": "a"}),
            ("events", "calendar/v3/calendars/primary/events", series),
            ("files permissions documents", FILES, {"mimeType": DOCUMENT}),
        ]:
            id = json.loads(ask(self.google, "POST", path, body).body)["id"]
            self.ids |= dict.fromkeys(kind.split(), id)

    def value(self, method, schema, depth=0):
        schema, dice = method.resolved(schema), self.dice
        if depth and dice.random() < 0.1:
            return None
        if schema["type"] == "object":
            members = schema.get("properties", {"k": schema.get("additionalProperties")})
            usual = [name for name in members if name in USUAL_FIELDS and dice.random() < 0.5]
            names = usual[: 1 if schema.get("id") == "Request" else None] if depth < 5 else []
            return {name: self.value(method, members[name], depth + 1) for name in names}
        if schema["type"] == "array":
            return [self.value(method, schema["items"], depth + 1)] * dice.randrange(3)
        choices = {"boolean": [True, False], "string": [*self.TEXTS, *self.ids.values()]}
        return dice.choice(schema.get("enum") or choices.get(schema["type"], [-1, 0, 1, 2, 99]))

    def request(self, method):
        path, query = method.path, {}
        for name, schema in method.own_parameters.items():
            if schema["location"] == "path":
                usual = self.ids.get(method.id.split(".")[-2], "timezone")
                usual = {"userId": "me", "calendarId": "primary"}.get(name, usual)
                other = self.dice.choice([*self.TEXTS[1:], f"{usual}_20240401T003000Z"])
                path = path.replace(
                    f"{{{name}}}", quote(other if self.dice.random() < 0.1 else usual)
                )
            elif schema.get("required") or self.dice.random() < 0.1:
                query[name] = self.value(method, schema)
        body = self.value(method, method.facts["request"]) if "request" in method.facts else None
        url = f"{method.api['rootUrl']}{path[1:]}?{urlencode(query)}"
        return Request(method.facts["httpMethod"], url, {}, json.dumps(body).encode())


USUAL_FIELDS = """id ids raw message threadId labelIds addLabelIds name title summary start end date
dateTime timeZone timeMin timeMax items recurrence status attendees email reminders overrides method
minutes organizer iCalUID extendedProperties private k parents mimeType trashed properties
modifiedTime type role emailAddress expirationTime requests insertText deleteContentRange
replaceAllText updateTextStyle updateParagraphStyle createParagraphBullets range startIndex endIndex
location index text containsText fields textStyle link fontSize paragraphStyle namedStyleType"""
USUAL_FIELDS = set(USUAL_FIELDS.split())


@pytest.mark.parametrize("seed", range(4))
def test_no_request_breaks_the_account_or_its_reading(seed):
    chance, carried_out = Chance(seed), 0
    before, chance.google.practice.store.in_set_up = chance.google.state(), False
    for name in chance.dice.choices(sorted(HANDLERS), k=600):
        request = chance.request(METHODS[name])
        reply = chance.google.endpoint.answer(request)
        assert reply.status != 500, (request, reply)
        carried_out += reply.status < 300
        if "delete" in name.lower():
            chance.google.practice.store.put(before)
    assert carried_out > 150
    with pytest.raises(AssertionError, match=" was "):
        Account(before, chance.google.state()).only_changed()
