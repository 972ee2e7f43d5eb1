"""An event's fields: what is taken from a client, and what is shown to it."""

import re
from itertools import islice

from pytest_unixbench._google.practice import times
from pytest_unixbench._google.practice.agenda import Agenda
from pytest_unixbench._google.practice.store import Item, merged, written
from pytest_unixbench._google.wire import Json, invalid
from pytest_unixbench.kit.google import ME

WRITABLE = """summary description location start end recurrence attendees reminders colorId status
transparency visibility attachments extendedProperties source guestsCanInviteOthers guestsCanModify
guestsCanSeeOtherGuests anyoneCanAddSelf"""
_READ_ONLY = """kind etag id iCalUID htmlLink created updated creator organizer sequence eventType
recurringEventId originalStartTime attendeesOmitted"""
_CHOICES = {
    "status": ("confirmed", "tentative", "cancelled"),
    "transparency": ("transparent",),
    "visibility": ("public", "private", "confidential"),
    "colorId": tuple(map(str, range(1, 12))),
}
_SAYS_NOTHING: list[object] = [("transparency", "opaque"), ("visibility", "default")]
_SAYS_NOTHING += [("guestsCanInviteOthers", True), ("guestsCanSeeOtherGuests", True)]
_MOST_BYTES = 32_000  # a series repeats them in each occurrence
_RESPONSES = ("needsAction", "declined", "tentative", "accepted")


def patched(old: Json, body: Json, agenda: Agenda) -> Json:
    event = merged(old, written(body, WRITABLE, _READ_ONLY))
    kept = {k: v for k, v in event.items() if v and (k, v) not in _SAYS_NOTHING}
    event = {"status": "confirmed", "sequence": 0, "reminders": {"useDefault": True}, **kept}
    for name, choices in _CHOICES.items():
        if event.get(name, choices[0]) not in choices:
            raise invalid(f"Invalid value for {name}: {event[name]}")
    if "attendees" in event:
        guests = {each["email"].lower(): each for each in map(_guest, event["attendees"])}
        event["attendees"] = [*guests.values()]
    if len(Item(event).stored) > _MOST_BYTES:
        raise invalid(f"An event may have up to {_MOST_BYTES:,} bytes.")
    event["reminders"] = _reminders(event["reminders"])
    return event | _times(event, agenda)


def keeping_other_guests(old: Json, body: Json, agenda: Agenda) -> Json:
    """A guest who sends only their own response removes nobody."""
    given = {(each.get("email") or "").lower(): each for each in body.get("attendees") or []}
    is_a_guest = old["organizer"]["email"].lower() != agenda.id
    if not body.get("attendeesOmitted") and not (is_a_guest and given.keys() == {agenda.id}):
        return body
    guests = old.get("attendees", [])
    return body | {"attendees": [each | given.get(each["email"].lower(), {}) for each in guests]}


def shown(event: Json, agenda: Agenda, zone_name: str | None = None) -> Json:
    """Times are in the calendar's zone, unless another is asked for."""
    where = times.zone(zone_name or agenda.zone)
    made = {"kind": "calendar#event", "etag": f'"{Item(event).version}"', "eventType": "default"}
    event = made | event | {"htmlLink": f"https://www.google.com/calendar/event?eid={event['id']}"}
    for name in ("start", "end", "originalStartTime"):
        if "dateTime" in event.get(name, {}):
            text = times.written(times.instant(event[name], agenda.zone), where)
            event[name] = event[name] | {"dateTime": text}
    organizer = event["organizer"]["email"].lower()

    def marked(person: Json, is_guest: bool = False) -> Json:
        address = person["email"].lower()
        marks = {"self": address == agenda.id, "organizer": is_guest and address == organizer}
        return person | {name: True for name, holds in marks.items() if holds}

    if "attendees" in event:
        event["attendees"] = [marked(each, is_guest=True) for each in event["attendees"]]
    creator = {"email": ME if organizer.endswith(".calendar.google.com") else organizer}
    return event | {"organizer": marked(event["organizer"]), "creator": marked(creator)}


def _guest(given: Json) -> Json:
    guest = {"responseStatus": "needsAction"} | given
    if not re.fullmatch(r"[^@\s<>,]+@[^@\s<>,]+", guest.get("email", "")):
        raise invalid("Invalid attendee email.")
    if guest["responseStatus"] not in _RESPONSES:
        raise invalid(f"Invalid value for responseStatus: {guest['responseStatus']}")
    return {k: v for k, v in guest.items() if v and k not in ("self", "organizer", "id")}


def _reminders(given: Json) -> Json:
    use_default, overrides = given.get("useDefault", False), given.get("overrides", [])
    if use_default and overrides:
        raise invalid("Cannot specify both default reminders and overrides at the same time.")
    for each in overrides:
        if (
            each.get("method") not in ("email", "popup")
            or not 0 <= each.get("minutes", -1) <= 40320
        ):
            raise invalid("A reminder needs the method email or popup, and 0 to 40320 minutes.")
    if len(overrides) > 5:
        raise invalid("An event may have up to 5 reminders.")
    return {"useDefault": use_default} | ({"overrides": overrides} if overrides else {})


def _times(event: Json, agenda: Agenda) -> Json:
    span = {
        key: times.normal(event.get(key), f"{key} time", agenda.zone) for key in ("start", "end")
    }
    if span["start"].keys() != span["end"].keys():
        raise invalid("Start and end times must either both be date or both be dateTime.")
    begins, ends = agenda.span(span)
    if ends < begins or (ends == begins and "date" in span["start"]):
        raise invalid("The specified time range is empty. An event's end is not part of it.")
    if "recurrence" in event:
        if "recurringEventId" in event:
            raise invalid("An instance of a recurring event cannot have a recurrence of its own.")
        if "dateTime" in span["start"] and not event["start"].get("timeZone"):
            raise invalid("Missing time zone definition for start time.")
        list(islice(times.occurrences(event | span), 2))  # refuses a wrong rule
    return span
