"""The `account` argument of `validate.py`: what a practice account held before and after."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields
from datetime import UTC, date, datetime
from functools import cached_property
from typing import Any

from pytest_unixbench._data.snapshot import Entry
from pytest_unixbench._google.practice import docs, labels, messages, times, tree
from pytest_unixbench._google.practice.agenda import Agenda
from pytest_unixbench._google.practice.store import Item, Store
from pytest_unixbench._google.practice.text import Text
from pytest_unixbench._google.wire import Json


@dataclass(frozen=True)
class Message:
    id: str
    thread: str
    labels: frozenset[str]
    """By name."""
    date: datetime
    sender: str
    to: list[str]
    cc: list[str]
    bcc: list[str]
    subject: str
    text: str
    attachments: dict[str, bytes] = field(repr=False)
    headers: dict[str, str] = field(repr=False)

    def __str__(self) -> str:
        return f"the {'draft' if 'DRAFT' in self.labels else 'message'} {self.subject!r:.80}"


@dataclass(frozen=True)
class Label:
    id: str
    name: str

    def __str__(self) -> str:
        return f"the label {self.name!r:.80}"


@dataclass(frozen=True)
class Calendar:
    id: str
    summary: str
    zone: str

    def __str__(self) -> str:
        return f"the calendar {self.summary!r:.80}"


@dataclass(frozen=True)
class Event:
    id: str
    calendar: str
    summary: str
    description: str
    location: str
    start: date
    """A `datetime` in UTC, or the day of an all-day event."""
    end: date
    zone: str
    attendees: dict[str, str]
    """Each address and its response."""
    recurrence: list[str]
    series: str | None
    status: str
    other: Json
    """The API's remaining fields, such as `reminders`."""

    def __str__(self) -> str:
        return f"the event {self.summary!r:.80} of {self.start:%Y-%m-%d}"


@dataclass(frozen=True)
class Run:
    text: str
    font: str
    size: float
    bold: bool
    italic: bool
    link: str | None
    style: Json = field(repr=False)


@dataclass(frozen=True)
class Paragraph:
    text: str
    style: str
    bullet: bool
    runs: list[Run] = field(repr=False)


@dataclass(frozen=True)
class File:
    id: str
    name: str
    type: str
    parent: str | None
    trashed: bool
    starred: bool
    description: str
    grants: dict[str, str]
    """Its own: the role of each address, domain or `anyone`."""
    content: bytes = field(repr=False)
    paragraphs: list[Paragraph] = field(repr=False)
    path: str = field(compare=False)
    access: dict[str, str] = field(compare=False)
    """As `grants`, with what it inherits."""

    @property
    def text(self) -> str:
        return self.content.decode("utf-8-sig", "replace")

    def __str__(self) -> str:
        return f"the {'folder' if self.type == tree.FOLDER else 'file'} {self.path!r:.120}"


class Contents:
    """An account at one instant. Each kind of thing is in a dict by id."""

    def __init__(self, files: Mapping[str, Entry]) -> None:
        self._store = Store()
        self._store.put(files)

    @cached_property
    def messages(self) -> dict[str, Message]:
        return {
            each["id"]: self._message(each) for each in messages.newest_first(self._store)[::-1]
        }

    @cached_property
    def labels(self) -> dict[str, Label]:
        return {id: Label(id, each["name"]) for id, each in self._store.labels.items()}

    @cached_property
    def calendars(self) -> dict[str, Calendar]:
        stored = self._store.calendars.items()
        return {id: Calendar(id, each["summary"], each["timeZone"]) for id, each in stored}

    @cached_property
    def events(self) -> dict[str, Event]:
        """Single events, series, and the occurrences that differ from their series."""
        events: dict[str, Event] = {}
        for calendar in sorted(self._store.calendars):
            for each in Agenda(self._store, calendar).stored:
                if each["status"] != "cancelled" or "recurringEventId" in each:
                    is_a_twin = each["id"] in events  # ids are unique only within a calendar
                    events[f"{calendar}/" * is_a_twin + each["id"]] = _event(each, calendar)
        return events

    def agenda(self, start: datetime, end: datetime, calendar: str = "primary") -> list[Event]:
        """What takes place in that time, by its start, with each series expanded."""
        agenda = Agenda(self._store, calendar)
        taking_place = (e for e in agenda.between(start, end) if e["status"] != "cancelled")
        return [_event(each, agenda.id) for each in taking_place]

    @cached_property
    def files(self) -> dict[str, File]:
        return {id: self._file(item) for id, item in sorted(self._store.files.items())}

    def __getitem__(self, id: str) -> Any:
        return self._everything[id]

    def __contains__(self, id: str) -> bool:
        return id in self._everything

    @cached_property
    def _everything(self) -> dict[str, Any]:
        return {**self.messages, **self.labels, **self.calendars, **self.events, **self.files}

    def _message(self, item: Item) -> Message:
        mail, names = self._store.mail(item), labels.names(self._store)
        attachments: dict[str, bytes] = {}
        for part in mail.attachments:
            again = f" ({len(attachments)})" * (part.filename in attachments)
            attachments[part.filename + again] = part.content
        return Message(
            item["id"],
            item["threadId"],
            frozenset(names.get(id, id) for id in item["labelIds"]),
            datetime.fromtimestamp(item["internalDate"] / 1000, UTC),
            ", ".join(mail.addresses["from"]),
            *(mail.addresses["to"], mail.addresses["cc"], mail.addresses["bcc"]),
            mail.header("subject"),
            mail.text,
            attachments,
            {name.lower(): value for name, value in mail.root.headers},
        )

    def _file(self, item: Item) -> File:
        lineage = [*tree.lineage(self._store, item)]
        everyone = tree.permissions(self._store, item).values()
        return File(
            item["id"],
            item["name"],
            item["mimeType"],
            None if item["parent"] == tree.ROOT_ID else item["parent"],
            tree.is_trashed(self._store, item),
            bool(item["starred"]),
            item["description"] or "",
            {tree.grantee(grant): grant["role"] for grant in item["grants"] or []},
            item.content,
            [*_paragraphs(Text.of(item))] if item["mimeType"] == tree.DOCUMENT else [],
            "/".join(each["name"] for each in reversed(lineage)),
            {tree.grantee(each): each["role"] for each in everyone if each["role"] != "owner"},
        )


class Account:
    def __init__(self, before: Mapping[str, Entry], after: Mapping[str, Entry]) -> None:
        self.before, self.after = Contents(before), Contents(after)

    @cached_property
    def sent(self) -> list[Message]:
        """What the agent sent, in order, even if it deleted that afterwards."""
        earlier = self.before._store.messages
        new = (each for id, each in self.after._store.messages.items() if id not in earlier)
        sent = sorted((m for m in new if m["delivered"]), key=lambda m: m["internalDate"])
        return [*map(self.after._message, sent)]

    @cached_property
    def added(self) -> list[Any]:
        new = {id: each for id, each in self.after._everything.items() if id not in self.before}
        return [*(new | {message.id: message for message in self.sent}).values()]

    def only_changed(self, *allowed: Any, **in_fields: Any) -> None:
        """Assert that all else is as it was, and that nothing else is new.

        Things are given as such, by id, or in lists. Those under a keyword may differ in that
        field alone.
        """
        __tracebackhide__ = True
        free, partly = _ids(allowed), {name: _ids([some]) for name, some in in_fields.items()}
        for id, old in self.before._everything.items():
            if id in free:
                continue
            assert id in self.after, f"{old} was deleted"
            changed = [
                each.name
                for each in fields(old)
                if each.compare and id not in partly.get(each.name, ())
                if getattr(old, each.name) != getattr(self.after[id], each.name)
            ]
            assert not changed, f"{old} was changed in: {', '.join(changed)}"
        for new in self.added:
            verb = "sent" if new in self.sent else "added"
            assert new.id in free, f"{new} was {verb}, which was not asked for"

    def __repr__(self) -> str:
        return "<account>"


def _ids(things: Any) -> set[str]:
    if isinstance(things, str) or hasattr(things, "id"):
        return {getattr(things, "id", things)}
    return {id for each in things for id in _ids(each)}


def _event(event: Json, calendar: str) -> Event:
    start, end = (
        date.fromisoformat(when["date"]) if "date" in when else times.instant(when, "UTC")
        for when in (event["start"], event["end"])
    )
    named = {each.name for each in fields(Event)} | {"recurringEventId", "originalStartTime"}
    named |= {"created", "updated", "sequence", "iCalUID"}
    return Event(
        event["id"],
        calendar,
        *(event.get("summary", ""), event.get("description", ""), event.get("location", "")),
        *(start, end, event["start"].get("timeZone", "")),
        {each["email"].lower(): each["responseStatus"] for each in event.get("attendees", [])},
        event.get("recurrence", []),
        event.get("recurringEventId"),
        event["status"],
        {name: value for name, value in event.items() if name not in named},
    )


def _paragraphs(text: Text) -> Iterator[Paragraph]:
    for start, end in text.paragraphs():
        facts = text.units[end - 2].paragraph
        named = facts["paragraphStyle"]["namedStyleType"]
        runs = [_run(run, style, named) for *_, run, style in text.runs(start, end - 1)]
        yield Paragraph("".join(run.text for run in runs), named, "bullet" in facts, runs)


def _run(text: str, style: Json, named: str) -> Run:
    font = style.get("weightedFontFamily", {}).get("fontFamily", docs.FONT)
    size = style.get("fontSize", {}).get("magnitude", docs.SIZES[named])
    link = style.get("link", {}).get("url")
    return Run(text, font, size, "bold" in style, "italic" in style, link, style)
