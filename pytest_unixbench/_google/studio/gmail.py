"""The `gmail` evaluator."""

from collections.abc import Callable
from email.message import EmailMessage
from email.utils import getaddresses
from typing import Annotated, Any, Literal

from pydantic import Field

from pytest_unixbench._google.client import Client, every
from pytest_unixbench._google.practice import mime
from pytest_unixbench._google.studio.presence import require_presence
from pytest_unixbench._google.wire import Json
from pytest_unixbench._validation.studio.filesystem import require

_Key = Literal["subject", "recipient", "cc", "body", "body_contains", "attachment", "in"]
Wanted = Annotated[dict[_Key, str], Field(min_length=1)]
"""With nothing in it, a reset would delete every message."""


class Gmail:
    def __init__(self, client: Client) -> None:
        users = client.gmail.users()
        self._messages, self._drafts, self._labels = (
            users.messages(),
            users.drafts(),
            users.labels(),
        )

    def check_draft_exists(self, draft_info: Wanted, exists: bool) -> None:
        require_presence(self._find_drafts(draft_info), exists, f"draft with {draft_info}")

    def check_sent_message_exists(self, message_info: Wanted, exists: bool) -> None:
        require_presence(self._find(message_info), exists, f"sent message with {message_info}")

    def check_label_exists(self, label_name: str, exists: bool) -> None:
        require_presence(self._label_ids(label_name), exists, f"label {label_name!r}")

    def is_email_in_trash(self, message_info: Wanted, in_trash: bool) -> None:
        self._require_label(self._find(message_info, True), message_info, "TRASH", in_trash)

    def is_email_marked_important(self, message_info: Wanted, gt: bool) -> None:
        self._require_label(self._find(message_info), message_info, "IMPORTANT", gt)

    def email_has_label(self, message_info: Wanted, label_name: str, gt: bool) -> None:
        self._require_label(self._find(message_info), message_info, label_name, gt)

    def create_draft(self, draft_info: Wanted) -> None:
        self._drafts.create(userId="me", body={"message": _composed(draft_info)}).execute()

    def delete_draft(self, draft_info: Wanted) -> None:
        for draft in self._find_drafts(draft_info):
            self._drafts.delete(userId="me", id=draft["id"]).execute()

    def send_message(self, message_info: Wanted) -> None:
        self._messages.send(userId="me", body=_composed(message_info)).execute()

    def delete_sent_message(self, message_info: Wanted, include_trash: bool = False) -> None:
        for message in self._find(message_info, include_trash):
            self._messages.delete(userId="me", id=message["id"]).execute()

    def trash_message(self, message_info: Wanted) -> None:
        for message in self._find(message_info):
            self._messages.trash(userId="me", id=message["id"]).execute()

    def create_label(self, label_name: str) -> None:
        if not self._label_ids(label_name):  # a live account may have it from an earlier attempt
            self._labels.create(userId="me", body={"name": label_name}).execute()

    def delete_label(self, label_name: str) -> None:
        for id in self._label_ids(label_name):
            self._labels.delete(userId="me", id=id).execute()

    def _require_label(self, found: list[Json], wanted: Wanted, name: str, has: bool) -> None:
        require_presence(found, True, f"sent message with {wanted}")
        ids = self._label_ids(name)
        for message in found:
            is_right = any(id in message.get("labelIds", []) for id in ids) == has
            require(
                is_right, f"a message with {wanted} {'lacks' if has else 'has'} the label {name}"
            )

    def _label_ids(self, name: str) -> list[str]:
        labels = self._labels.list(userId="me").execute().get("labels", [])
        return [label["id"] for label in labels if label["name"].lower() == name.lower()]

    def _find(self, wanted: Wanted, with_trash: bool = False) -> list[Json]:
        """Among the sent, unless it says where: a draft is not sent, nor is received mail ours."""
        query = f"{_query(wanted)} in:{wanted.get('in', 'sent')}"
        listed = every(
            self._messages, "messages", userId="me", q=query, includeSpamTrash=with_trash
        )
        read = (self._read(self._messages, each) for each in listed)
        return [message for message in read if _fits(message, wanted)]

    def _find_drafts(self, wanted: Wanted) -> list[Json]:
        listed = every(self._drafts, "drafts", userId="me", q=_query(wanted))
        read = (self._read(self._drafts, each) for each in listed)
        return [draft for draft in read if _fits(draft["message"], wanted)]

    def _read(self, collection: Any, listed: Json) -> Json:
        return dict(collection.get(userId="me", id=listed["id"], format="raw").execute())


def _query(wanted: Wanted) -> str:
    """It only narrows: `_fits` decides."""
    if not wanted:
        raise ValueError("no message is described")
    terms = [("subject", wanted.get("subject", "").replace('"', " "))]
    terms += [("to", address) for address in _addresses(wanted.get("recipient", ""))]
    return " ".join(f'{operator}:"{value}"' for operator, value in terms if value.strip())


def _fits(message: Json, wanted: Wanted) -> bool:
    mail = mime.parse(mime.decoded(message["raw"]))
    tests: dict[str, Callable[[str], bool]] = {
        "subject": lambda value: mail.header("subject") == value,
        "recipient": lambda value: _addresses(value) == sorted(mail.addresses["to"]),
        "cc": lambda value: _addresses(value) == sorted(mail.addresses["cc"]),
        "body": lambda value: mail.text.strip() == value.strip(),
        "body_contains": lambda value: value in mail.text,
        "attachment": lambda value: any(part.filename == value for part in mail.attachments),
    }
    return all(tests[key](value) for key, value in wanted.items() if key != "in")


def _addresses(text: str) -> list[str]:
    return sorted(address.lower() for _, address in getaddresses([text]) if address)


def _composed(facts: Wanted) -> Json:
    if unknown := facts.keys() - {"subject", "recipient", "cc", "body"}:
        raise ValueError(f"a message cannot be made with {min(unknown)}")
    message = EmailMessage()
    message.set_content(facts.get("body", ""))
    headers = {"To": facts.get("recipient"), "Cc": facts.get("cc"), "Subject": facts.get("subject")}
    for name, value in headers.items():
        if value:
            message[name] = value
    return {"raw": mime.encoded(message.as_bytes())}
