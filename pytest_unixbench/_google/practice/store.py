"""What a practice account holds, and its form as files for the report and the audit."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cached_property
from typing import Any, TypeVar

from pytest_unixbench._data.account import ROOT
from pytest_unixbench._data.snapshot import Entry
from pytest_unixbench._google.practice.mime import Mail, parse
from pytest_unixbench._google.wire import ApiError, Json, invalid, not_built
from pytest_unixbench.kit.google import ME

MOST_ITEMS, MOST_BYTES = 5000, 32 * 2**20
_TABLES = ("messages", "labels", "calendars", "events", "files")
_T = TypeVar("_T")


@dataclass(frozen=True)
class Item:
    """Never changed in place, so that a refused call can be undone by putting back its table."""

    fields: Json
    content: bytes = b""

    def __getitem__(self, name: str) -> Any:
        return self.fields.get(name)

    def but(self, **changes: Any) -> "Item":
        return Item(without_nulls(self.fields | changes), self.content)

    @cached_property
    def stored(self) -> bytes:
        head = json.dumps(self.fields, indent=1, sort_keys=True, ensure_ascii=False)
        return head.encode(errors="replace") + b"\n\n" + self.content

    @property
    def version(self) -> str:
        return hashlib.sha256(self.stored).hexdigest()[:16]


Table = dict[str, Item]


class Store:
    """Ids come from the seed and the clock from what happens, so that a replay meets the same."""

    def __init__(self, seed: int = 0) -> None:
        self.messages: Table = {}
        self.labels: Table = {}
        self.calendars: Table = {ME: Item({"id": ME, "summary": ME, "timeZone": "UTC"})}
        self.events: Table = {}
        self.files: Table = {}
        self.now = datetime(2025, 1, 1, tzinfo=UTC)
        self.in_set_up = True
        self.issued: set[str] = set()
        self._seed = seed
        self._parsed: dict[bytes, Mail] = {}

    @property
    def tables(self) -> dict[str, Table]:
        return {name: getattr(self, name) for name in _TABLES}

    def new_id(self, length: int) -> str:
        id = hashlib.sha256(f"{self._seed} {len(self.issued) + 1}".encode()).hexdigest()[:length]
        self.issued.add(id)
        return id

    def tick(self, past: datetime | None = None) -> None:
        self.now = max(self.now, past or self.now) + timedelta(seconds=1)

    def mail(self, message: Item) -> Mail:
        if len(self._parsed) > len(self.messages) + 2:  # drafts that were replaced
            kept = {each.content for each in self.messages.values()}
            self._parsed = {raw: mail for raw, mail in self._parsed.items() if raw in kept}
        if message.content not in self._parsed:
            self._parsed[message.content] = parse(message.content)
        return self._parsed[message.content]

    def check_quota(self) -> None:
        sizes = [len(item.stored) for table in self.tables.values() for item in table.values()]
        if len(sizes) > MOST_ITEMS or sum(sizes) > MOST_BYTES:
            limits = f"{MOST_ITEMS:,} items and {MOST_BYTES >> 20} MB"
            raise ApiError(403, f"This account holds up to {limits}.")

    def as_files(self) -> dict[str, Entry]:
        return {
            f"{ROOT}/{name}/{key}": Entry("file", item.stored)
            for name, table in self.tables.items()
            for key, item in table.items()
        }

    def put(self, files: Mapping[str, Entry | None]) -> None:
        for path, entry in files.items():
            name, _, key = path.removeprefix(f"{ROOT}/").partition("/")
            if entry:
                head, _, content = entry.content.partition(b"\n\n")
                self.tables[name][key] = Item(json.loads(head), content)
            else:
                self.tables[name].pop(key, None)


def found(table: Table, key: str, what: str) -> Item:
    if key not in table or table[key]["deleted"]:
        raise ApiError(404, f"{what} not found: {key}")
    return table[key]


def page(items: Sequence[_T], token: str, size: int, most: int) -> tuple[Sequence[_T], Json]:
    """And what a reply says about the next."""
    if token and not (token.isascii() and token.isdigit() and len(token) < 9):
        raise invalid("Invalid pageToken")
    start = int(token or 0)
    end = start + min(size if size > 0 else most, most)
    return items[start:end], {"nextPageToken": str(end)} if end < len(items) else {}


def written(body: Json, taken: str, ignored: str = "") -> Json:
    """The fields that are taken. A client may send back read-only ones, which Google ignores."""
    for name, value in body.items():
        if value and name not in (*taken.split(), *ignored.split()):
            raise not_built(f"setting the field {name}")
    return {name: body[name] for name in taken.split() if name in body}


def merged(old: Json, patch: Json) -> Json:
    """Objects are merged, lists are replaced, and null removes."""
    inner = {k: merged(old.get(k) or {}, v) for k, v in patch.items() if isinstance(v, dict)}
    return without_nulls(old | patch | inner)


def without_nulls(fields: Json) -> Json:
    def cleaned(value: Any) -> Any:
        if isinstance(value, list):
            return [*map(cleaned, value)]
        return without_nulls(value) if isinstance(value, dict) else value

    return {name: cleaned(value) for name, value in fields.items() if value is not None}


def stamp(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
