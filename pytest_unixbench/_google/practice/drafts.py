"""Gmail's drafts: messages with a `draftId`, which outlasts each new version."""

from pytest_unixbench._google.practice import messages
from pytest_unixbench._google.practice.registry import handles
from pytest_unixbench._google.practice.store import Item, Store
from pytest_unixbench._google.wire import ApiError, Json, Media, invalid


@handles("gmail.users.drafts.list")
def list_(
    store: Store, max_results: int, include_spam_trash: bool, q: str = "", page_token: str = ""
) -> Json:
    matching = messages.search(store, q, ["DRAFT"], include_spam_trash)
    entries = [{"id": each["draftId"], "message": messages.ids(each)} for each in matching]
    return messages.listing("drafts", entries, page_token, max_results)


@handles("gmail.users.drafts.get")
def get(store: Store, id: str, format: str) -> Json:
    return {"id": id, "message": messages.get(store, _draft(store, id)["id"], format)}


@handles("gmail.users.drafts.create")
def create(store: Store, body: Json, media: Media | None) -> Json:
    return _save(store, f"r{int(store.new_id(15), 16)}", body, media)


@handles("gmail.users.drafts.update")
def update(store: Store, id: str, body: Json, media: Media | None) -> Json:
    old = _draft(store, id)
    saved = _save(store, id, body, media)
    del store.messages[old["id"]]
    return saved


@handles("gmail.users.drafts.delete")
def delete(store: Store, id: str) -> None:
    del store.messages[_draft(store, id)["id"]]


@handles("gmail.users.drafts.send")
def send(store: Store, body: Json, media: Media | None) -> Json:
    if not body.get("id"):
        raise invalid("Invalid draft: give its id.")
    draft, newer = _draft(store, body["id"]), body.get("message") or {}
    raw = messages.raw_of(newer, media) if media or newer.get("raw") else draft.content
    sent = messages.deliver(store, raw, newer.get("threadId") or draft["threadId"])
    del store.messages[draft["id"]]
    return messages.brief(sent)


def _draft(store: Store, id: str) -> Item:
    for message in store.messages.values():
        if message["draftId"] == id:
            return message
    raise ApiError(404, f"Draft not found: {id}")


def _save(store: Store, id: str, body: Json, media: Media | None) -> Json:
    given = body.get("message") or {}
    raw = messages.as_mine(store, messages.raw_of(given, media))
    message = messages.add(store, raw, given.get("threadId"), labelIds=["DRAFT"], draftId=id)
    return {"id": id, "message": messages.brief(message)}
