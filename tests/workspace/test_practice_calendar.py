"""The practice account's Calendar, through the real client."""

import pytest
from workspace_rig import Google, at, refused

from pytest_unixbench._google.client import every

MINE = {"calendarId": "primary"}
MONDAY = at("2024-03-18T09:00:00", "2024-03-18T10:00:00", "Europe/Berlin")


@pytest.fixture
def google():
    return Google()


@pytest.fixture
def events(google):
    return google.calendar.events()


def add(events, when, *recurrence, **fields):
    body = {"summary": "Sync", **when, "recurrence": [*recurrence], **fields}
    return events.insert(**MINE, body=body).execute()["id"]


def starts(events, **query):
    found = every(events, "items", **MINE, singleEvents=True, maxResults=2, **query)
    return [each["start"].get("dateTime", each["start"].get("date"))[5:] for each in found]


@pytest.mark.parametrize(
    ("recurrence", "expected"),
    [
        (["RRULE:FREQ=WEEKLY;COUNT=3"], "03-18T08 03-25T08 04-01T07"),
        (["RRULE:FREQ=WEEKLY;UNTIL=20240401T070000Z"], "03-18T08 03-25T08 04-01T07"),
        (["RRULE:FREQ=WEEKLY;UNTIL=20240401T065959Z"], "03-18T08 03-25T08"),
        (["RRULE:FREQ=WEEKLY;UNTIL=20240325"], "03-18T08 03-25T08"),
        (["RRULE:FREQ=MONTHLY;BYDAY=3MO;COUNT=3"], "03-18T08 04-15T07 05-20T07"),
        (
            ["RRULE:FREQ=DAILY;COUNT=3", "EXDATE;TZID=America/New_York:20240319T040000"],
            "03-18T08 03-20T08",
        ),
        (["RDATE:20240601T120000Z"], "03-18T08 06-01T12"),
    ],
)
def test_a_series_keeps_its_hour_in_its_own_zone(events, recurrence, expected):
    add(events, MONDAY, *recurrence)
    assert " ".join(start[:8] for start in starts(events)) == expected


def test_a_window_leaves_out_what_only_touches_it(events):
    add(events, MONDAY, "RRULE:FREQ=DAILY")
    window = {"timeMin": "2030-01-01T09:00:00Z", "timeMax": "2030-01-03T08:00:00Z"}
    assert starts(events, **window, timeZone="Asia/Tokyo") == ["01-02T17:00:00+09:00"]
    assert len(events.list(**MINE, **window).execute()["items"]) == 1
    assert len(events.list(**MINE, singleEvents=True, maxResults=2500).execute()["items"]) == 730


def test_a_day_begins_at_the_calendars_midnight(google, events):
    google.calendar.calendars().patch(**MINE, body={"timeZone": "Asia/Tokyo"}).execute()
    add(events, {"start": {"date": "2024-05-02"}, "end": {"date": "2024-05-03"}})
    assert starts(events, timeMax="2024-05-01T15:00:01Z") == ["05-02"]
    assert starts(events, timeMax="2024-05-01T15:00:00Z") == []


def test_exceptions(events):
    series = add(events, MONDAY, "RRULE:FREQ=DAILY;COUNT=4")
    _, second, third, last = events.instances(**MINE, eventId=series).execute()["items"]
    events.delete(**MINE, eventId=second["id"]).execute()
    with refused(410):
        events.delete(**MINE, eventId=second["id"]).execute()
    moved = third | at("2024-03-30T12:00:00Z", "2024-03-30T13:00:00Z")
    events.update(**MINE, eventId=third["id"], body=moved).execute()
    events.patch(**MINE, eventId=last["id"], body={"summary": "Own"}).execute()
    assert starts(events) == ["03-18T08:00:00Z", "03-21T08:00:00Z", "03-30T12:00:00Z"]
    events.patch(**MINE, eventId=series, body={"summary": "New"}).execute()
    assert starts(events, q="new") == ["03-18T08:00:00Z", "03-30T12:00:00Z"]
    events.patch(
        **MINE, eventId=series, body={"recurrence": ["RRULE:FREQ=DAILY;COUNT=2"]}
    ).execute()
    assert starts(events) == ["03-18T08:00:00Z"]
    events.delete(**MINE, eventId=series).execute()
    assert events.list(**MINE).execute()["items"] == []


def test_patch_keeps_what_update_clears(events):
    id = add(events, MONDAY, location="Here", attendees=[{"email": "ada@example.net"}])
    patched = events.patch(**MINE, eventId=id, body={"colorId": 11, "location": None}).execute()
    assert (patched["colorId"], "location" in patched) == ("11", False)
    assert patched["attendees"] == [{"email": "ada@example.net", "responseStatus": "needsAction"}]
    assert events.update(**MINE, eventId=id, body=patched).execute() == patched
    assert "attendees" not in events.update(**MINE, eventId=id, body=MONDAY).execute()


def test_spelling_out_a_default_changes_nothing(google, events):
    id, before = add(events, MONDAY), google.state()
    body = {"guestsCanModify": False, "guestsCanInviteOthers": True, "extendedProperties": {}}
    events.patch(**MINE, eventId=id, body=body).execute()
    assert google.state() == before


@pytest.mark.parametrize(
    ("organizer", "flag", "left"),
    [("ada@example.net", False, 2), ("me@example.com", True, 2), ("me@example.com", False, 1)],
)
def test_a_response_removes_no_other_guest(events, organizer, flag, left):
    guests = [{"email": "me@example.com"}, {"email": "ada@example.net"}]
    body = MONDAY | {"iCalUID": "a", "organizer": {"email": organizer}, "attendees": guests}
    id = events.import_(**MINE, body=body).execute()["id"]
    answer = {"attendees": [guests[0] | {"responseStatus": "declined"}], "attendeesOmitted": flag}
    guests = events.patch(**MINE, eventId=id, body=answer).execute()["attendees"]
    assert (guests[0]["responseStatus"], len(guests)) == ("declined", left)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (at("2024-01-01T09:00:00", "2024-01-01T10:00:00"), "Missing time zone"),
        (at("2024-01-01T09:00Z", "2024-01-01T10:00Z"), "RFC 3339"),
        (at("2024-01-01T09:00:00Z", "2024-01-01T08:00:00Z"), "range is empty"),
        (at("2024-01-01T09:00:00", "2024-01-01T10:00:00", "../etc"), "Invalid time zone"),
        (at("2024-01-01T09:00:00", "2024-01-01T10:00:00", "__init__/x"), "Invalid time zone"),
        (at("2024-01-01T09:00:00", "2024-01-01T10:00:00", "localtime"), "Invalid time zone"),
        (MONDAY | {"recurrence": ["RDATE:00010101T000000"]}, "years begin"),
        (MONDAY | {"description": "a" * 32_000}, "up to 32,000"),
        (MONDAY | {"end": {"date": "2024-03-19"}}, "both be date"),
        (MONDAY | {"recurrence": ["RRULE:FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30"]}, "no day fits"),
        (MONDAY | {"recurrence": ["RRULE:FREQ=SECONDLY"]}, "FREQ must be"),
        (MONDAY | {"recurrence": ["FREQ=DAILY"]}, "is no RRULE"),
        (MONDAY | {"attendees": [{"email": "ada"}]}, "attendee email"),
        (MONDAY | {"colorId": "12"}, "colorId"),
    ],
)
def test_what_is_no_event(events, body, words):
    with refused(400, words):
        events.insert(**MINE, body=body).execute()


def test_another_persons_calendar_shows_only_when_they_are_busy(google, events):
    ada = {"calendarId": "ada@example.net"}
    google.calendar.calendars().insert(body={"id": ada["calendarId"], "summary": "Ada"}).execute()
    google.calendar.calendarList().patch(**ada, body={"accessRole": "freeBusyReader"}).execute()
    declined = {"attendees": [{"email": ada["calendarId"], "responseStatus": "declined"}]}
    free = {"transparency": "transparent"}
    for start, end, more in [(8, 10, {}), (10, 11, {}), (12, 13, declined), (14, 15, free)]:
        when = at(f"2024-01-01T{start:02}:00:00Z", f"2024-01-01T{end}:00:00Z")
        events.insert(**ada, body=when | more).execute()
    google.practice.store.in_set_up = False
    window = {"timeMin": "2024-01-01T09:00:00Z", "timeMax": "2024-01-02T00:00:00Z"}
    asked = window | {"items": [{"id": ada["calendarId"]}, {"id": "who@example.net"}]}
    known, unknown = google.calendar.freebusy().query(body=asked).execute()["calendars"].values()
    assert known == {"busy": [{"start": "2024-01-01T09:00:00Z", "end": "2024-01-01T11:00:00Z"}]}
    assert unknown["errors"][0]["reason"] == "notFound"
    with refused(403):
        events.list(**ada).execute()
    with refused(501):
        google.calendar.calendarList().patch(**ada, body={"accessRole": "owner"}).execute()
