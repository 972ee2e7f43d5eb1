"""The `google_calendar` evaluator."""

from datetime import UTC, date, datetime, time, timedelta
from typing import Any, Literal
from zoneinfo import ZoneInfo

from pytest_unixbench._data.errors import UsageError
from pytest_unixbench._data.foreign import StudioTask
from pytest_unixbench._google.client import Client, GoogleError, every
from pytest_unixbench._google.studio.presence import require_presence
from pytest_unixbench._google.wire import Json

_Text = Literal["summary", "description", "location", "colorId", "recurrence"]
Wanted = dict[Literal[_Text, "start", "end", "attendees", "reminders"], Any]


class Calendar:
    def __init__(self, client: Client) -> None:
        self._client, self._events = client, client.calendar.events()

    def check_event_exists(self, task: StudioTask, event_info: Wanted, exists: bool) -> None:
        try:
            found = self._find(task.calendar, event_info)
        except GoogleError as error:
            if error.status not in (400, 404):  # these are the agent's doing
                raise
            raise AssertionError(f"the calendar cannot be read: {error}") from None
        require_presence(found, exists, f"calendar event with {event_info}")

    def clear_calendar(self, task: StudioTask) -> None:
        refuse_primary(self._client, task.calendar)
        events = every(self._events, "items", calendarId=task.calendar)
        ids = {event["id"] for event in events}
        # A series takes its exceptions with it.
        self._delete(task.calendar, [e for e in events if e.get("recurringEventId") not in ids])

    def create_event(self, task: StudioTask, event_info: dict[str, Any]) -> None:
        refuse_primary(self._client, task.calendar)
        self._events.insert(calendarId=task.calendar, body=event_info).execute()

    def delete_event(self, task: StudioTask, event_info: Wanted) -> None:
        refuse_primary(self._client, task.calendar)
        self._delete(task.calendar, self._find(task.calendar, event_info))

    def _delete(self, calendar: str, events: list[Json]) -> None:
        for event in events:
            if event.get("status") != "cancelled":
                self._events.delete(calendarId=calendar, eventId=event["id"]).execute()

    def _find(self, calendar: str, wanted: Wanted) -> list[Json]:
        window = {}
        if "start" in wanted:  # a day's margin covers an all-day event in any zone
            start = _when(wanted["start"])
            start = start if isinstance(start, datetime) else datetime.combine(start, time(), UTC)
            ends = (start - timedelta(days=1), start + timedelta(days=1))
            window = {"timeMin": ends[0].isoformat(), "timeMax": ends[1].isoformat()}
        events = every(self._events, "items", calendarId=calendar, singleEvents=True, **window)
        for event in events if "recurrence" in wanted else ():
            if series := event.get("recurringEventId"):
                whole = self._events.get(calendarId=calendar, eventId=series).execute()
                event["recurrence"] = whole.get("recurrence")
        return [
            event
            for event in events
            if all(_meaning(key, event.get(key)) == _meaning(key, v) for key, v in wanted.items())
        ]


def refuse_primary(client: Client, calendar: str) -> None:
    """It also goes by the account's address."""
    entries = client.calendar.calendarList()
    if calendar.lower() == "primary" or entries.get(calendarId=calendar).execute().get("primary"):
        raise UsageError(
            f"{calendar} is the account's primary calendar, which tasks would empty. Make another "
            "for them, and name its id in --google-calendar."
        )


def _meaning(key: str, value: Any) -> object:
    if key in ("start", "end"):
        return _when(value)
    if key == "attendees":
        return {guest["email"].lower() for guest in value or []}
    if key == "reminders":
        overrides = {(each["method"], each["minutes"]) for each in value.get("overrides", [])}
        return bool(value.get("useDefault")), overrides
    return value or None


def _when(when: Json) -> date:
    """One instant is the same in any zone."""
    if "dateTime" not in when:
        return date.fromisoformat(when["date"])
    moment = datetime.fromisoformat(when["dateTime"])
    zone = moment.tzinfo or ZoneInfo(when.get("timeZone", "UTC"))
    return moment.replace(tzinfo=zone).astimezone(UTC)
