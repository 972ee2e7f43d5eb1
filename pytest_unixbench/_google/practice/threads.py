"""Gmail's threads."""

from collections.abc import Sequence

from pytest_unixbench._google.practice import messages
from pytest_unixbench._google.practice.registry import handles
from pytest_unixbench._google.practice.store import Store
from pytest_unixbench._google.wire import ApiError, Json


@handles("gmail.users.threads.list")
def list_(
    store: Store,
    max_results: int,
    include_spam_trash: bool,
    q: str = "",
    label_ids: Sequence[str] = (),
    page_token: str = "",
) -> Json:
    threads: dict[str, Json] = {}
    for message in messages.search(store, q, label_ids, include_spam_trash):
        id, snippet = message["threadId"], messages.snippet(store.mail(message))
        threads.setdefault(id, {"id": id, "snippet": snippet, "historyId": "1"})
    return messages.listing("threads", [*threads.values()], page_token, max_results)


@handles("gmail.users.threads.get")
def get(store: Store, id: str, format: str, metadata_headers: Sequence[str] = ()) -> Json:
    members = [messages.get(store, each, format, metadata_headers) for each in _members(store, id)]
    return {"id": id, "historyId": "1", "messages": members}


@handles("gmail.users.threads.modify")
def modify(store: Store, id: str, body: Json) -> Json:
    return {"id": id, "messages": [messages.modify(store, m, body) for m in _members(store, id)]}


@handles("gmail.users.threads.trash")
def trash(store: Store, id: str) -> Json:
    return {"id": id, "messages": [messages.trash(store, each) for each in _members(store, id)]}


@handles("gmail.users.threads.untrash")
def untrash(store: Store, id: str) -> Json:
    return {"id": id, "messages": [messages.untrash(store, each) for each in _members(store, id)]}


@handles("gmail.users.threads.delete")
def delete(store: Store, id: str) -> None:
    for each in _members(store, id):
        messages.delete(store, each)


def _members(store: Store, id: str) -> list[str]:
    if members := [each["id"] for each in messages.newest_first(store) if each["threadId"] == id]:
        return members[::-1]
    raise ApiError(404, f"Thread not found: {id}")
