"""Calendar's calendars, settings and free/busy."""

from datetime import datetime

from pytest_unixbench._google.practice import times
from pytest_unixbench._google.practice.agenda import Agenda
from pytest_unixbench._google.practice.registry import handles
from pytest_unixbench._google.practice.store import Item, Store, merged, page, stamp, written
from pytest_unixbench._google.wire import ApiError, Json, invalid, not_built
from pytest_unixbench.kit.google import ME

_ROLES = ("freeBusyReader", "reader", "writerWithoutPrivateAccess", "writer", "owner")


def allowed(store: Store, calendar_id: str, role: str) -> Agenda:
    """Set-up may fill other people's calendars."""
    agenda = Agenda(store, calendar_id)
    if not store.in_set_up and _ROLES.index(agenda.role) < _ROLES.index(role):
        raise ApiError(403, f"You need {role} access to this calendar, and have {agenda.role}.")
    return agenda


@handles("calendar.calendarList.list")
def list_(
    store: Store,
    max_results: int = 100,
    page_token: str = "",
    min_access_role: str = _ROLES[0],
    show_deleted: bool = False,
) -> Json:
    entries = [entry(store, id) for id in store.calendars]
    entries = [e for e in entries if e["accessRole"] in _ROLES[_ROLES.index(min_access_role) :]]
    shown, more = page(entries, page_token, max_results, 250)
    return {"kind": "calendar#calendarList", "items": shown, **more}


@handles("calendar.calendarList.get")
def entry(store: Store, calendar_id: str) -> Json:
    agenda = Agenda(store, calendar_id)
    facts = {"kind": "calendar#calendarListEntry", "accessRole": agenda.role}
    primary = {"primary": True} if agenda.id == ME else {}
    return get(store, calendar_id) | facts | {"defaultReminders": [], **primary}


@handles("calendar.calendarList.patch")
def share_with_me(store: Store, calendar_id: str, body: Json) -> Json:
    """How set-up makes a calendar someone else's."""
    if not store.in_set_up or body.get("accessRole") not in _ROLES:
        raise not_built("calendar.calendarList.patch")
    agenda = Agenda(store, calendar_id)
    store.calendars[agenda.id] = agenda.calendar.but(accessRole=body["accessRole"])
    return entry(store, calendar_id)


@handles("calendar.calendars.get")
def get(store: Store, calendar_id: str) -> Json:
    calendar = Agenda(store, calendar_id).calendar.but(accessRole=None)
    return {"kind": "calendar#calendar", "etag": f'"{calendar.version}"', **calendar.fields}


@handles("calendar.calendars.insert")
def insert(store: Store, body: Json) -> Json:
    chosen = body.get("id") if store.in_set_up else None
    return _save(store, {"id": chosen or f"{store.new_id(26)}@group.calendar.google.com"}, body)


@handles("calendar.calendars.patch")
def patch(store: Store, calendar_id: str, body: Json) -> Json:
    return _save(store, allowed(store, calendar_id, "owner").calendar.fields, body)


@handles("calendar.calendars.update")
def update(store: Store, calendar_id: str, body: Json) -> Json:
    return patch(store, calendar_id, dict.fromkeys(("summary", "description", "location")) | body)


@handles("calendar.calendars.delete")
def delete(store: Store, calendar_id: str) -> None:
    agenda = allowed(store, calendar_id, "owner")
    if agenda.id == ME:
        raise invalid("The primary calendar cannot be deleted.")
    for event in agenda.stored:
        agenda.forget(event)
    del store.calendars[agenda.id]


@handles("calendar.settings.get")
def setting(store: Store, setting: str) -> Json:
    if setting != "timezone":
        raise not_built(f"the setting {setting}")
    return {"kind": "calendar#setting", "id": setting, "value": Agenda(store, ME).zone}


@handles("calendar.settings.list")
def settings(store: Store, max_results: int = 100) -> Json:
    return {"kind": "calendar#settings", "items": [setting(store, "timezone")]}


@handles("calendar.freebusy.query")
def free_busy(store: Store, body: Json) -> Json:
    start, end = (times.moment(body.get(key) or "", key) for key in ("timeMin", "timeMax"))
    asked = [item.get("id") or "" for item in body.get("items") or []]
    if end <= start or len(asked) > 50:
        raise invalid("Give a time range that is not empty, and up to 50 calendars.")
    where, calendars = times.zone(body.get("timeZone") or "UTC"), dict[str, Json]()
    for id in asked:
        if id == "primary" or id in store.calendars:
            spans = _busy(Agenda(store, id), start, end)
            busy = [
                {"start": times.written(a, where), "end": times.written(b, where)} for a, b in spans
            ]
            calendars[id] = {"busy": busy}
        else:
            calendars[id] = {"errors": [{"domain": "global", "reason": "notFound"}], "busy": []}
    window = {"timeMin": stamp(start), "timeMax": stamp(end)}
    return {"kind": "calendar#freeBusy", **window, "calendars": calendars}


def _busy(agenda: Agenda, start: datetime, end: datetime) -> list[list[datetime]]:
    spans: list[list[datetime]] = []
    for event in agenda.between(start, end):
        own = [each for each in event.get("attendees", []) if each["email"].lower() == agenda.id]
        is_declined = any(each["responseStatus"] == "declined" for each in own)
        if is_declined or event["status"] == "cancelled" or "transparency" in event:
            continue
        begins, ends = agenda.span(event)
        if not spans or spans[-1][1] < begins:
            spans.append([max(begins, start), start])
        spans[-1][1] = max(spans[-1][1], min(ends, end))
    return spans


def _save(store: Store, old: Json, body: Json) -> Json:
    given = written(body, "summary description location timeZone", "id kind etag dataOwner")
    calendar = {"timeZone": "UTC"} | merged(old, given)
    if not calendar.get("summary"):
        raise invalid("Missing title.")
    times.zone(calendar["timeZone"])
    store.calendars[calendar["id"]] = Item(calendar)
    return get(store, calendar["id"])
