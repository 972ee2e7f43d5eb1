"""Read an RFC 2822 message."""

import base64
import binascii
import email
import email.policy
import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from email.message import Message
from email.utils import getaddresses

from pytest_unixbench._google.wire import Json, invalid

_MOST_PARTS, _MOST_HEADER_CHARACTERS = 200, 32_000
_PEOPLE = ("from", "to", "cc", "bcc")


@dataclass(frozen=True)
class Part:
    id: str
    type: str
    filename: str
    headers: list[tuple[str, str]]
    content: bytes
    charset: str
    parts: list["Part"]

    def walk(self) -> Iterator["Part"]:
        yield self
        for part in self.parts:
            yield from part.walk()

    @property
    def text(self) -> str:
        try:
            return _well_formed(self.content.decode(self.charset, "replace"))
        except (LookupError, ValueError):
            return self.content.decode(errors="replace")


@dataclass(frozen=True)
class Mail:
    root: Part
    text: str
    """The plain text, or else the HTML without its tags."""
    addresses: dict[str, list[str]]
    """Under `from`, `to`, `cc` and `bcc`, in lower case."""

    def header(self, name: str) -> str:
        return next((value for key, value in self.root.headers if key.lower() == name), "")

    @property
    def attachments(self) -> list[Part]:
        return [part for part in self.root.walk() if part.filename]


def parse(raw: bytes) -> Mail:
    try:
        message = email.message_from_bytes(raw)
        if sum(1 for _ in message.walk()) > _MOST_PARTS:
            raise ValueError(f"it has over {_MOST_PARTS} parts")
        root = _part(message, "")
        addresses = {name: _addresses(message, name) for name in _PEOPLE}
    except Exception as error:  # the email package raises many kinds on malformed input
        raise invalid(f"The message cannot be read: {error}") from None
    texts = {part.type: part.text for part in [*root.walk()][::-1] if _is_a_body(part)}
    markup = re.sub(r"(?i)<br ?/?>|</(p|div|li|tr)>", "\n", texts.get("text/html", ""))
    text = texts.get("text/plain") or html.unescape(re.sub("<[^<>]*>", "", markup))
    return Mail(root, text.replace("\r\n", "\n"), addresses)


def with_headers(raw: bytes, headers: dict[str, str]) -> bytes:
    """In place of any of the same names."""
    blank = re.search(rb"(\A|\n)\r?\n", raw)
    head, rest = (raw[: blank.end(1)], raw[blank.end(1) :]) if blank else (raw, b"")
    for name, value in headers.items():
        head = re.sub(rb"(?im)^%s:.*\n?([ \t].*\n?)*" % name.encode(), b"", head)
        head = f"{name}: {value}\r\n".encode() + head
    return head + rest


def payload(part: Part) -> Json:
    """As Gmail gives it."""
    body: Json = {"size": 0 if part.parts else len(part.content)}
    if part.filename:
        body = {"attachmentId": attachment_id(part), "size": len(part.content)}
    elif body["size"]:
        body["data"] = encoded(part.content)
    headers = [{"name": name, "value": value} for name, value in part.headers]
    facts = {"partId": part.id, "mimeType": part.type, "filename": part.filename}
    inner = {"parts": [*map(payload, part.parts)]} if part.parts else {}
    return {**facts, "headers": headers, "body": body, **inner}


def attachment_id(part: Part) -> str:
    return f"part-{part.id.replace('.', '-')}"


def encoded(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).decode()


def decoded(text: str) -> bytes:
    plain = "".join(text.split()).rstrip("=")
    try:
        return base64.b64decode(plain + "=" * (-len(plain) % 4), b"-_", validate=True)
    except (binascii.Error, ValueError):
        raise invalid("Invalid value at 'raw': Base64 decoding failed.") from None


def _is_a_body(part: Part) -> bool:
    return part.type in ("text/plain", "text/html") and not part.filename


def _part(message: Message, number: str) -> Part:
    if sum(len(value) for _, value in message.raw_items()) > _MOST_HEADER_CHARACTERS:
        raise ValueError(f"its headers have over {_MOST_HEADER_CHARACTERS:,} characters")
    payload = message.get_payload() if message.is_multipart() else []
    inner = [each for each in payload if isinstance(each, Message)]
    content = message.get_payload(decode=True)
    if message.get_content_type() == "message/rfc822" and inner:
        content = inner[0].as_bytes()
    return Part(
        number,
        _well_formed(message.get_content_type()),
        _readable(message.get_filename() or ""),
        [(name, _readable(value, name)) for name, value in message.raw_items()],
        content if isinstance(content, bytes) else b"",
        message.get_content_charset() or "utf-8",
        [_part(each, f"{number}.{index}".lstrip(".")) for index, each in enumerate(inner)],
    )


def _addresses(message: Message, name: str) -> list[str]:
    values = [_unfolded(value) for key, value in message.raw_items() if key.lower() == name]
    values = [each for each in values if not re.fullmatch(r"[\w -]+: ?;", each)]  # an empty group
    pairs = getaddresses([text for value in values if (text := value.strip(" ,"))])
    return [address.lower() for _, address in pairs]


def _readable(value: str, name: str = "") -> str:
    """A name with a comma is quoted, so that the address can be copied into a reply."""
    value, kind = _unfolded(value), "to" if name.lower() in (*_PEOPLE, "reply-to") else "subject"
    if "=?" in value:
        value = _well_formed(str(email.policy.default.header_factory(kind, value)))
    return value


def _unfolded(value: str) -> str:
    return _well_formed(re.sub(r"\r?\n", "", value).strip())


def _well_formed(text: str) -> str:
    """Bytes above 127 reach us as surrogates, and are most likely UTF-8."""
    return (
        re.sub("[\ud800-\udc7f\udd00-\udfff]", "?", text)
        .encode(errors="surrogateescape")
        .decode(errors="replace")
    )
