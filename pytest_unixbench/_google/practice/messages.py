"""Gmail's messages. One that was sent is kept when deleted, out of the API's sight: it has left."""

import html
import re
from collections.abc import Sequence
from datetime import UTC, datetime
from email.utils import format_datetime, parsedate_to_datetime

from pytest_unixbench._google.practice import labels, mime
from pytest_unixbench._google.practice.mail_search import matcher
from pytest_unixbench._google.practice.registry import handles
from pytest_unixbench._google.practice.store import Item, Store, found, page, written
from pytest_unixbench._google.wire import ApiError, Json, Media, invalid, not_built
from pytest_unixbench.kit.google import ME

MOST_IN_A_PAGE = 500
_HIDDEN = {"TRASH", "SPAM"}


@handles("gmail.users.getProfile")
def profile(store: Store) -> Json:
    threads = [message["threadId"] for message in newest_first(store)]
    counts = {"messagesTotal": len(threads), "threadsTotal": len(set(threads))}
    return {"emailAddress": ME, **counts, "historyId": "1"}


@handles("gmail.users.messages.list")
def list_(
    store: Store,
    max_results: int,
    include_spam_trash: bool,
    q: str = "",
    label_ids: Sequence[str] = (),
    page_token: str = "",
) -> Json:
    matching = search(store, q, label_ids, include_spam_trash)
    return listing("messages", [*map(ids, matching)], page_token, max_results)


@handles("gmail.users.messages.get")
def get(store: Store, id: str, format: str, metadata_headers: Sequence[str] = ()) -> Json:
    message = found(store.messages, id, "Message")
    mail = store.mail(message)
    shown = brief(message) | {
        "snippet": snippet(mail),
        "sizeEstimate": len(message.content),
        "historyId": "1",
        "internalDate": str(message["internalDate"]),
    }
    if format == "raw":
        shown["raw"] = mime.encoded(message.content)
    elif format == "full":
        shown["payload"] = mime.payload(mail.root)
    elif format == "metadata":
        wanted = {name.lower() for name in metadata_headers}
        pairs = [pair for pair in mail.root.headers if not wanted or pair[0].lower() in wanted]
        headers = [{"name": name, "value": value} for name, value in pairs]
        shown["payload"] = {"mimeType": mail.root.type, "headers": headers}
    return shown


@handles("gmail.users.messages.attachments.get")
def attachment(store: Store, message_id: str, id: str) -> Json:
    for part in store.mail(found(store.messages, message_id, "Message")).attachments:
        if mime.attachment_id(part) == id:
            return {"size": len(part.content), "data": mime.encoded(part.content)}
    raise ApiError(404, f"Attachment not found: {id}")


@handles("gmail.users.messages.send")
def send(store: Store, body: Json, media: Media | None) -> Json:
    return brief(deliver(store, raw_of(body, media), body.get("threadId")))


@handles("gmail.users.messages.insert")
@handles("gmail.users.messages.import")
def insert(store: Store, body: Json, media: Media | None, internal_date_source: str) -> Json:
    raw, label_ids = raw_of(body, media), body.get("labelIds") or []
    labels.require(store, label_ids)
    if "DRAFT" in label_ids:
        raise invalid("Invalid label: DRAFT")
    if "SENT" in label_ids and not store.in_set_up:  # it would pass for mail that was sent
        raise not_built("inserting a message among the sent")
    message = add(store, raw, body.get("threadId"), labelIds=sorted(set(label_ids)))
    if internal_date_source == "dateHeader" and (written_at := _date(store.mail(message))):
        message = message.but(internalDate=int(written_at.timestamp() * 1000))
        store.messages[message["id"]] = message
        store.tick(written_at if store.in_set_up else None)
    return brief(message)


@handles("gmail.users.messages.modify")
def modify(store: Store, id: str, body: Json) -> Json:
    changes = written(body, "addLabelIds removeLabelIds", "ids")
    added, removed = (changes.get(key) or [] for key in ("addLabelIds", "removeLabelIds"))
    labels.require(store, added + removed)
    if not added and not removed:
        raise invalid("No label or classification label updates provided")
    if fixed := {"SENT", "DRAFT"} & {*added, *removed}:
        raise invalid(f"Invalid label: {min(fixed)}")
    message = found(store.messages, id, "Message")
    store.messages[id] = message.but(labelIds=sorted({*message["labelIds"], *added} - {*removed}))
    return brief(store.messages[id])


@handles("gmail.users.messages.batchModify")
def batch_modify(store: Store, body: Json) -> None:
    for id in _batch(body):
        modify(store, id, body)


@handles("gmail.users.messages.trash")
def trash(store: Store, id: str) -> Json:
    return modify(store, id, {"addLabelIds": ["TRASH"], "removeLabelIds": ["INBOX"]})


@handles("gmail.users.messages.untrash")
def untrash(store: Store, id: str) -> Json:
    return modify(store, id, {"removeLabelIds": ["TRASH"]})


@handles("gmail.users.messages.delete")
def delete(store: Store, id: str) -> None:
    if (message := found(store.messages, id, "Message"))["delivered"]:
        store.messages[id] = message.but(deleted=True)
    else:
        del store.messages[id]


@handles("gmail.users.messages.batchDelete")
def batch_delete(store: Store, body: Json) -> None:
    for id in {message["id"] for message in newest_first(store)}.intersection(_batch(body)):
        delete(store, id)


def newest_first(store: Store) -> list[Item]:
    present = (message for message in store.messages.values() if not message["deleted"])
    return sorted(present, key=lambda m: (m["internalDate"], m["id"]), reverse=True)


def search(store: Store, q: str, label_ids: Sequence[str], everywhere: bool) -> list[Item]:
    labels.require(store, list(label_ids))
    matches = matcher(store, q)
    asks_for_them = re.search(r"(?i)(?<!-)\b(in|label|is):(trash|spam|anywhere)\b", q)
    everywhere = bool(everywhere or asks_for_them or _HIDDEN.intersection(label_ids))
    return [
        message
        for message in newest_first(store)
        if everywhere or _HIDDEN.isdisjoint(message["labelIds"])
        if set(label_ids) <= set(message["labelIds"]) and matches(message)
    ]


def listing(key: str, entries: list[Json], token: str, size: int) -> Json:
    """Gmail leaves an empty list out."""
    shown, more = page(entries, token, size, MOST_IN_A_PAGE)
    return ({key: shown} if shown else {}) | more | {"resultSizeEstimate": len(entries)}


def ids(message: Item) -> Json:
    return {"id": message["id"], "threadId": message["threadId"]}


def brief(message: Item) -> Json:
    return ids(message) | ({"labelIds": message["labelIds"]} if message["labelIds"] else {})


def snippet(mail: mime.Mail) -> str:
    return html.escape(" ".join(mail.text[:2000].split())[:200])


def raw_of(message: Json, media: Media | None) -> bytes:
    if raw := media.content if media else mime.decoded(message.get("raw") or ""):
        return raw
    raise invalid("'raw' RFC822 payload message string or uploading via /upload/* URL required")


def deliver(store: Store, raw: bytes, thread: str | None) -> Item:
    addresses = mime.parse(raw).addresses
    if not (recipients := [each for key in ("to", "cc", "bcc") for each in addresses[key]]):
        raise invalid("Recipient address required")
    if not all(re.fullmatch(r"[^@\s]+@[^@\s]+", each) for each in recipients):
        raise invalid("Invalid To, Cc or Bcc header")
    label_ids = ["INBOX", "SENT", "UNREAD"] if ME in recipients else ["SENT"]
    return add(store, as_mine(store, raw), thread, labelIds=label_ids, delivered=True)


def as_mine(store: Store, raw: bytes) -> bytes:
    headers = {
        "Date": format_datetime(store.now),
        "Message-ID": f"<{store.new_id(20)}@example.com>",
    }
    is_from_me = mime.parse(raw).addresses["from"] == [ME]
    return mime.with_headers(raw, headers if is_from_me else headers | {"From": ME})


def add(store: Store, raw: bytes, thread: str | None, **fields: object) -> Item:
    """It joins the thread only if it has that thread's subject."""
    id = store.new_id(16)
    message = Item({"id": id, "internalDate": int(store.now.timestamp() * 1000), **fields}, raw)
    subject = _subject(store.mail(message))
    members = [each for each in store.messages.values() if each["threadId"] == thread]
    if thread and not members:
        raise ApiError(404, f"Thread not found: {thread}")
    joins = any(_subject(store.mail(each)) == subject for each in members)
    store.messages[id] = message.but(threadId=thread if joins else id)
    return store.messages[id]


def _subject(mail: mime.Mail) -> str:
    return re.sub(r"(?i)^((re|fwd?):\s*)+", "", mail.header("subject")).strip()


def _date(mail: mime.Mail) -> datetime | None:
    try:
        moment = parsedate_to_datetime(mail.header("date"))
    except (ValueError, OverflowError):
        return None
    return moment.replace(tzinfo=moment.tzinfo or UTC) if 1970 < moment.year < 3000 else None


def _batch(body: Json) -> list[str]:
    if not 0 < len(listed := list(body.get("ids") or [])) <= 1000:
        raise invalid("Give from 1 to 1000 ids.")
    return listed
