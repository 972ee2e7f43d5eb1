"""Calendar's events. A deleted one stays, as cancelled."""

import re
from collections.abc import Sequence
from datetime import datetime

from pytest_unixbench._google.practice import times
from pytest_unixbench._google.practice.agenda import Agenda
from pytest_unixbench._google.practice.calendars import allowed
from pytest_unixbench._google.practice.event_fields import (
    WRITABLE,
    keeping_other_guests,
    patched,
    shown,
)
from pytest_unixbench._google.practice.registry import handles
from pytest_unixbench._google.practice.store import Store, page, stamp, without_nulls
from pytest_unixbench._google.practice.words import spaced
from pytest_unixbench._google.wire import ApiError, Json, invalid, not_built

_ID_LENGTH = 26


@handles("calendar.events.list")
def list_(
    store: Store,
    calendar_id: str,
    max_results: int,
    page_token: str = "",
    time_min: str = "",
    time_max: str = "",
    time_zone: str = "",
    q: str = "",
    single_events: bool = False,
    order_by: str = "",
    show_deleted: bool = False,
    updated_min: str = "",
    i_cal_uid: str = "",
    event_types: Sequence[str] = ("default",),
    private_extended_property: Sequence[str] = (),
    shared_extended_property: Sequence[str] = (),
) -> Json:
    agenda, window = allowed(store, calendar_id, "reader"), _window(time_min, time_max)
    if order_by == "startTime" and not single_events:
        raise invalid("The requested ordering is not available: startTime needs singleEvents.")
    events = agenda.between(*window) if single_events or any(window) else agenda.stored
    if not single_events:
        ids = {event.get(key) for event in events for key in ("id", "recurringEventId")}
        events = sorted((e for e in agenda.stored if e["id"] in ids), key=lambda e: e["id"])
    since = stamp(times.moment(updated_min, "updatedMin")) if updated_min else ""
    wanted = {f"private {each}" for each in private_extended_property}
    wanted |= {f"shared {each}" for each in shared_extended_property}
    words = set(spaced(q).split())
    fitting = {e["id"] for e in agenda.stored if wanted <= _properties(e) and _mentions(e, words)}
    events = [
        event
        for event in events
        if show_deleted or since or _is_listed(event, single_events)
        if event["updated"] >= since and i_cal_uid in ("", event["iCalUID"])
        if "default" in event_types
        if event["id" if agenda.has(event["id"]) else "recurringEventId"] in fitting
    ]
    if order_by == "updated":
        events.sort(key=lambda event: event["updated"])
    return _listing(agenda, events, page_token, max_results, time_zone)


@handles("calendar.events.instances")
def instances(
    store: Store,
    calendar_id: str,
    event_id: str,
    max_results: int = 250,
    page_token: str = "",
    time_min: str = "",
    time_max: str = "",
    time_zone: str = "",
    original_start: str = "",
    show_deleted: bool = False,
) -> Json:
    agenda = allowed(store, calendar_id, "reader")
    series = agenda.event(event_id)
    planned = times.moment(original_start, "originalStart") if original_start else None
    events = [
        event
        for event in agenda.between(*_window(time_min, time_max))
        if event.get("recurringEventId") == series["id"]
        if show_deleted or event["status"] != "cancelled"
        if planned in (None, times.instant(event["originalStartTime"], agenda.zone))
    ]
    return _listing(agenda, events, page_token, max_results, time_zone)


@handles("calendar.events.get")
def get(store: Store, calendar_id: str, event_id: str, time_zone: str = "") -> Json:
    agenda = allowed(store, calendar_id, "reader")
    return shown(agenda.event(event_id), agenda, time_zone)


@handles("calendar.events.insert")
def insert(store: Store, calendar_id: str, body: Json, organizer: str | None = None) -> Json:
    agenda, id = allowed(store, calendar_id, "writer"), body.get("id") or store.new_id(_ID_LENGTH)
    if not re.fullmatch("[a-v0-9]{5,1024}", id):
        raise invalid("Invalid resource id value: it takes 5 to 1024 of a-v and 0-9.")
    # A validator finds a thing of any kind by its id.
    is_another_kinds = id in store.issued and len(id) != _ID_LENGTH
    if agenda.has(id) or is_another_kinds:
        raise ApiError(409, "The requested identifier already exists.")
    if body.get("eventType") not in (None, "default"):
        raise not_built(f"events of the type {body['eventType']}")
    made = {"id": id, "iCalUID": body.get("iCalUID") or f"{id}@google.com"}
    made |= {"created": stamp(store.now), "updated": stamp(store.now)}
    event = patched(made | {"organizer": {"email": organizer or agenda.id}}, body, agenda)
    agenda.save(event)
    return shown(event, agenda)


@handles("calendar.events.import")
def import_(store: Store, calendar_id: str, body: Json) -> Json:
    if not body.get("iCalUID"):
        raise invalid("Missing iCalUID.")
    for event in Agenda(store, calendar_id).stored:
        if event["iCalUID"] == body["iCalUID"] and "recurringEventId" not in event:
            return update(store, calendar_id, event["id"], body)
    return insert(store, calendar_id, body, (body.get("organizer") or {}).get("email"))


@handles("calendar.events.patch")
def patch(store: Store, calendar_id: str, event_id: str, body: Json) -> Json:
    agenda = allowed(store, calendar_id, "writer")
    old = agenda.event(event_id)
    return _replace(
        store, agenda, old, patched(old, keeping_other_guests(old, body, agenda), agenda)
    )


@handles("calendar.events.update")
def update(store: Store, calendar_id: str, event_id: str, body: Json) -> Json:
    agenda = allowed(store, calendar_id, "writer")
    old = agenda.event(event_id)
    fixed = {name: value for name, value in old.items() if name not in WRITABLE.split()}
    return _replace(
        store, agenda, old, patched(fixed, keeping_other_guests(old, body, agenda), agenda)
    )


@handles("calendar.events.delete")
def delete(store: Store, calendar_id: str, event_id: str) -> None:
    if allowed(store, calendar_id, "writer").event(event_id)["status"] == "cancelled":
        raise ApiError(410, "Resource has been deleted")
    patch(store, calendar_id, event_id, {"status": "cancelled"})


@handles("calendar.events.move")
def move(store: Store, calendar_id: str, event_id: str, destination: str) -> Json:
    source, target = (allowed(store, id, "writer") for id in (calendar_id, destination))
    event = source.event(event_id)
    if "recurringEventId" in event or event["organizer"]["email"] != source.id:
        raise invalid("Only a whole event that this calendar organizes can be moved.")
    for each in [event, *source.exceptions(event)]:
        source.forget(each)
        target.save(each | {"organizer": {"email": target.id}, "updated": stamp(store.now)})
    return shown(target.event(event_id), target)


def _replace(store: Store, agenda: Agenda, old: Json, new: Json) -> Json:
    """An exception follows its series in what it left alone, and goes with its occurrence."""
    changed = [name for name in WRITABLE.split() if old.get(name) != new.get(name)]
    if changed:
        is_rescheduled = not {"start", "end", "recurrence"}.isdisjoint(changed)
        new |= {"updated": stamp(store.now), "sequence": old["sequence"] + is_rescheduled}
        agenda.save(new)
    for exception in agenda.exceptions(old) if changed else ():
        was, now = (agenda.usual(series, exception["id"]) for series in (old, new))
        if was and now:
            same = [name for name in changed if exception.get(name) == was.get(name)]
            agenda.save(without_nulls(exception | {name: now.get(name) for name in same}))
        if not (was and now) or new["status"] == "cancelled":
            agenda.forget(exception)
    return shown(new, agenda)


def _window(*texts: str) -> tuple[datetime | None, datetime | None]:
    start, end = (times.moment(text, "timeMin or timeMax") if text else None for text in texts)
    if start and end and end < start:
        raise invalid("The specified time range is empty.")
    return start, end


def _is_listed(event: Json, single_events: bool) -> bool:
    """Beside its series, a cancelled occurrence is: a client could not tell of it otherwise."""
    return event["status"] != "cancelled" or ("recurringEventId" in event and not single_events)


def _properties(event: Json) -> set[str]:
    kinds = event.get("extendedProperties", {}).items()
    return {f"{kind} {key}={value}" for kind, pairs in kinds for key, value in pairs.items()}


def _mentions(event: Json, words: set[str]) -> bool:
    if not words:
        return True
    people = [event["organizer"], *event.get("attendees", [])]
    texts = [event.get(name, "") for name in ("summary", "description", "location")]
    texts += [person.get(name, "") for person in people for name in ("email", "displayName")]
    return words <= set(spaced(" ".join(texts)).split())


def _listing(agenda: Agenda, events: list[Json], token: str, size: int, zone: str) -> Json:
    some, more = page(events, token, size, 2500)
    facts = {"summary": agenda.calendar["summary"], "timeZone": agenda.zone}
    facts |= {"accessRole": agenda.role, "defaultReminders": []}
    items = [shown(event, agenda, zone) for event in some]
    return {"kind": "calendar#events", **facts, **more, "items": items}
