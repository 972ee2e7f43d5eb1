"""Fill the practice Google account from a `setup.py`. Each function gives the new thing's id."""

import base64
import hashlib
import json
import os
from collections.abc import Mapping, Sequence
from datetime import date, datetime
from functools import cache
from typing import Any
from urllib.parse import quote, urlencode, urlsplit

__all__ = [
    "ME",
    "calendar",
    "call",
    "document",
    "event",
    "file",
    "folder",
    "label",
    "mail",
    "share",
]

ME = "me@example.com"
_MAIL, _CALENDARS, _FILES = "gmail/v1/users/me", "calendar/v3/calendars", "drive/v3/files"
_labels: dict[str, str] = {}
_mails: dict[str, tuple[str, str]] = {}
"""By id: its thread, and the `References` of a reply."""


def call(verb: str, path: str, body: Any = None, **query: Any) -> Any:
    """Any method, as `call("GET", "drive/v3/files", q="starred")`. Those of Docs begin `v1/`."""
    connection = _connection("docs" if path.startswith("v1/") else "www")
    data = body if isinstance(body, bytes | None) else json.dumps(body).encode()
    connection.request(verb, f"/{path}?{urlencode(query, doseq=True)}", data)
    reply = connection.getresponse()
    content = reply.read()
    if reply.status >= 300:
        raise RuntimeError(f"{verb} {path}: {json.loads(content)['error']['message']}")
    return json.loads(content) if "json" in reply.getheader("content-type", "") else content


def label(name: str) -> str:
    if name not in _labels:
        known = {each["name"]: each for each in call("GET", f"{_MAIL}/labels")["labels"]}
        _labels[name] = (known.get(name) or call("POST", f"{_MAIL}/labels", {"name": name}))["id"]
    return _labels[name]


def mail(
    sender: str,
    subject: str,
    text: str,
    when: datetime,
    *,
    to: str | Sequence[str] = ME,
    cc: str | Sequence[str] = (),
    labels: Sequence[str] | None = None,
    answers: str | None = None,
    attachments: Mapping[str, str | bytes] | None = None,
    headers: Mapping[str, str] | None = None,
) -> str:
    """In the inbox, or from `ME` among the sent. With the label `DRAFT` it is a draft."""
    import mimetypes
    from email.message import EmailMessage

    own = hashlib.sha256(f"{len(_mails)} {sender} {subject} {when}".encode()).hexdigest()[:20]
    thread, earlier = _mails[answers] if answers else (None, "")
    message, name = EmailMessage(), f"<{own}@example.com>"
    message.set_content(text)
    people = {"To": to, "Cc": cc}
    every = {
        "From": sender,
        **{k: v if isinstance(v, str) else ", ".join(v) for k, v in people.items()},
    }
    every |= {"Subject": subject, "Message-ID": name, "References": earlier}
    every |= {"In-Reply-To": earlier.rpartition(" ")[2], **(headers or {})}
    message["Date"] = when
    for key, value in every.items():
        if value:
            message[key] = value
    for filename, content in (attachments or {}).items():
        main, sub = (mimetypes.guess_type(filename)[0] or "application/octet-stream").split("/")
        message.add_attachment(_bytes(content), main, sub, filename=filename)
    if attachments:
        message.set_boundary(own)
    body = {"raw": base64.urlsafe_b64encode(message.as_bytes()).decode(), "threadId": thread}
    if labels is None:
        labels = ["SENT" if ME in sender else "INBOX"]
    if "DRAFT" in labels:
        made = call("POST", f"{_MAIL}/drafts", {"message": body})["message"]
    else:
        made = call("POST", f"{_MAIL}/messages/import", {**body, "labelIds": [*map(label, labels)]})
    _mails[made["id"]] = made["threadId"], f"{earlier} {name}".strip()
    return str(made["id"])


def calendar(summary: str, zone: str = "UTC", *, id: str | None = None, role: str = "owner") -> str:
    """With `id=ME` it describes the primary one. `role` is what the agent may do there."""
    made = call("POST", _CALENDARS, {"id": id, "summary": summary, "timeZone": zone})["id"]
    call("PATCH", f"calendar/v3/users/me/calendarList/{quote(made)}", {"accessRole": role})
    return str(made)


def event(
    summary: str,
    start: date,
    end: date,
    *,
    calendar: str = "primary",
    attendees: Sequence[str] | Mapping[str, str] = (),
    organizer: str | None = None,
    **fields: Any,
) -> str:
    """Times need a zone; dates make it all-day. `attendees` may map each to a response."""
    guests = attendees if isinstance(attendees, Mapping) else dict.fromkeys(attendees, "accepted")
    body = {"summary": summary, "start": _when(start), "end": _when(end), **fields}
    body["attendees"] = [{"email": who, "responseStatus": said} for who, said in guests.items()]
    path = f"{_CALENDARS}/{quote(calendar)}/events"
    if organizer:
        name = hashlib.sha256(ascii((body, organizer)).encode()).hexdigest()[:26]
        body |= {"iCalUID": f"{name}@google.com", "organizer": {"email": organizer}}
    return str(call("POST", path + "/import" * bool(organizer), body)["id"])


def folder(name: str, parent: str = "root", **fields: Any) -> str:
    return file(name, b"", parent, mimeType="application/vnd.google-apps.folder", **fields)


def file(
    name: str,
    content: str | bytes,
    parent: str = "root",
    when: datetime | None = None,
    **fields: Any,
) -> str:
    made = call("POST", _FILES, {"name": name, "parents": [parent], **fields})["id"]
    if content:
        call("PATCH", f"upload/{_FILES}/{made}", _bytes(content), uploadType="media")
    return _dated(made, when)


def document(
    title: str,
    text: str,
    parent: str = "root",
    when: datetime | None = None,
    links: Mapping[str, str] | None = None,
) -> str:
    """A line that begins `# `, `## `, `### ` or `- ` is a heading or a bullet.

    `links` maps words to an address, wherever they stand.
    """
    made = file(title, b"", parent, mimeType="application/vnd.google-apps.document")
    plain, styling = "", list[Any]()
    for line in text.removesuffix("\n").split("\n"):
        mark, _, rest = line.partition(" ")
        shown = rest if mark in ("#", "##", "###", "-") else line
        span = _span(plain, f"{shown}\n")
        if mark == "-":
            styling.append({"createParagraphBullets": span})
        elif shown != line:
            style = {"paragraphStyle": {"namedStyleType": f"HEADING_{len(mark)}"}}
            styling.append({"updateParagraphStyle": span | style | {"fields": "namedStyleType"}})
        plain += f"{shown}\n"
    for words, url in (links or {}).items():
        for at in (at for at in range(len(plain)) if plain.startswith(words, at)):
            link = {"textStyle": {"link": {"url": url}}, "fields": "link"}
            styling.append({"updateTextStyle": _span(plain[:at], words) | link})
    if plain.strip():
        insertion = {"insertText": {"location": {"index": 1}, "text": plain[:-1]}}
        call("POST", f"v1/documents/{made}:batchUpdate", {"requests": [insertion, *styling]})
    return _dated(made, when)


def share(file: str, who: str, role: str = "reader") -> str:
    """With an address, a domain or `anyone`."""
    kind = "user" if "@" in who else "anyone" if who == "anyone" else "domain"
    body = {"type": kind, "role": role, "emailAddress": who, "domain": who}
    return str(call("POST", f"{_FILES}/{file}/permissions", body)["id"])


@cache
def _connection(host: str) -> Any:
    from http.client import HTTPSConnection

    if "GOOGLE_APPLICATION_CREDENTIALS" not in os.environ or "UNIXBENCH_SEED" not in os.environ:
        raise RuntimeError("kit.google is for the set-up of a challenge with `google: true`")
    connection = HTTPSConnection(urlsplit(os.environ["https_proxy"]).netloc)
    connection.set_tunnel(f"{host}.googleapis.com", 443)
    return connection


def _bytes(content: str | bytes) -> bytes:
    return content.encode() if isinstance(content, str) else content


def _when(moment: date) -> dict[str, str]:
    if not isinstance(moment, datetime):
        return {"date": moment.isoformat()}
    return {"dateTime": moment.isoformat(), "timeZone": getattr(moment.tzinfo, "key", "UTC")}


def _dated(file: str, when: datetime | None) -> str:
    if when:
        times = dict.fromkeys(("createdTime", "modifiedTime"), when.isoformat())
        call("PATCH", f"{_FILES}/{file}", times)
    return file


def _span(before: str, words: str) -> dict[str, Any]:
    start, length = (len(text.encode("utf-16-le")) // 2 for text in (before, words))
    return {"range": {"startIndex": start + 1, "endIndex": start + 1 + length}}
