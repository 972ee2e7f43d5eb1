"""Gmail's labels."""

from pytest_unixbench._google.practice.registry import handles
from pytest_unixbench._google.practice.store import Item, Store, found, merged, written
from pytest_unixbench._google.wire import ApiError, Json, invalid

_CATEGORIES = ("PERSONAL", "SOCIAL", "PROMOTIONS", "UPDATES", "FORUMS")
SYSTEM = ("INBOX", "SENT", "DRAFT", "TRASH", "SPAM", "UNREAD", "STARRED", "IMPORTANT", "CHAT")
SYSTEM_LABELS = (*SYSTEM, *(f"CATEGORY_{name}" for name in _CATEGORIES))
_COUNTS = "messagesTotal messagesUnread threadsTotal threadsUnread"


def names(store: Store) -> dict[str, str]:
    """By id."""
    return {name: name for name in SYSTEM_LABELS} | {k: v["name"] for k, v in store.labels.items()}


def require(store: Store, label_ids: list[str]) -> None:
    if unknown := [each for each in label_ids if each not in names(store)]:
        raise invalid(f"Invalid label: {unknown[0]}")


@handles("gmail.users.labels.list")
def list_(store: Store) -> Json:
    return {"labels": [_label(store, label_id) for label_id in names(store)]}


@handles("gmail.users.labels.get")
def get(store: Store, id: str) -> Json:
    having = [m for m in store.messages.values() if id in m["labelIds"] and not m["deleted"]]
    unread = [message for message in having if "UNREAD" in message["labelIds"]]
    threads = ({message["threadId"] for message in some} for some in (having, unread))
    counts = zip(_COUNTS.split(), map(len, (having, unread, *threads)), strict=True)
    return _label(store, id) | dict(counts)


@handles("gmail.users.labels.create")
def create(store: Store, body: Json) -> Json:
    return _save(store, f"Label_{int(store.new_id(12), 16)}", {}, body)


@handles("gmail.users.labels.update")
def update(store: Store, id: str, body: Json) -> Json:
    return _save(store, _own(store, id)["id"], {}, body)


@handles("gmail.users.labels.patch")
def patch(store: Store, id: str, body: Json) -> Json:
    return _save(store, id, _own(store, id).fields, body)


@handles("gmail.users.labels.delete")
def delete(store: Store, id: str) -> None:
    del store.labels[_own(store, id)["id"]]
    for key, message in store.messages.items():
        if id in message["labelIds"]:
            store.messages[key] = message.but(labelIds=[i for i in message["labelIds"] if i != id])


def _label(store: Store, id: str) -> Json:
    if id in SYSTEM_LABELS:
        return {"id": id, "name": id, "type": "system"}
    return found(store.labels, id, "Label").fields | {"type": "user"}


def _own(store: Store, id: str) -> Item:
    if id in SYSTEM_LABELS:
        raise invalid(f"The system label {id} cannot be changed or deleted.")
    return found(store.labels, id, "Label")


def _save(store: Store, id: str, old: Json, body: Json) -> Json:
    usual = {"id": id, "labelListVisibility": "labelShow", "messageListVisibility": "show"}
    taken = "name color labelListVisibility messageListVisibility"
    label = usual | merged(old, written(body, taken, f"id type {_COUNTS}"))
    name = label["name"] = label.get("name", "").strip()
    if not 0 < len(name) <= 225 or name.upper() in SYSTEM_LABELS:
        raise invalid("Invalid label name")
    if any(key != id and name.lower() == other.lower() for key, other in names(store).items()):
        raise ApiError(409, "Label name exists or conflicts")
    store.labels[id] = Item(label)
    return _label(store, id)
