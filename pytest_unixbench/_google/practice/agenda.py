"""What is on a calendar and when: its single events, its series and their exceptions."""

import re
from collections.abc import Iterator
from datetime import datetime
from itertools import islice

from pytest_unixbench._google.practice import times
from pytest_unixbench._google.practice.store import Item, Store, found
from pytest_unixbench._google.wire import ApiError, Json, invalid
from pytest_unixbench.kit.google import ME

_MOST_OF_AN_ENDLESS_SERIES, _MOST_EXPANDED = 730, 200_000


class Agenda:
    def __init__(self, store: Store, calendar_id: str) -> None:
        self.id = ME if calendar_id == "primary" else calendar_id
        self.calendar = found(store.calendars, self.id, "Calendar")
        self.zone: str = self.calendar["timeZone"]
        self.role: str = self.calendar["accessRole"] or "owner"
        self._store, self._expanded = store, 0

    @property
    def stored(self) -> list[Json]:
        events = self._store.events.items()
        return [item.fields for key, item in events if key.rpartition("/")[0] == self.id]

    def has(self, event_id: str) -> bool:
        return f"{self.id}/{event_id}" in self._store.events

    def save(self, event: Json) -> None:
        self._store.events[f"{self.id}/{event['id']}"] = Item(event)

    def forget(self, event: Json) -> None:
        del self._store.events[f"{self.id}/{event['id']}"]

    def exceptions(self, series: Json) -> list[Json]:
        return [event for event in self.stored if event.get("recurringEventId") == series["id"]]

    def event(self, event_id: str) -> Json:
        if self.has(event_id):
            return self._store.events[f"{self.id}/{event_id}"].fields
        series_id = event_id.rpartition("_")[0]
        if self.has(series_id) and (usual := self.usual(self.event(series_id), event_id)):
            return usual
        raise ApiError(404, f"Event not found: {event_id}")

    def usual(self, series: Json, event_id: str) -> Json | None:
        """An occurrence as its series would have it, if it has one of that id."""
        later = (event for event in self._by_the_rule(series) if event["id"] >= event_id)
        return event if (event := next(later, None)) and event["id"] == event_id else None

    def between(self, start: datetime | None, end: datetime | None) -> list[Json]:
        """Single events and occurrences, cancelled ones too, by their start."""
        events = []
        for event in self.stored:
            if "recurrence" in event:
                within = (e for e in self._by_the_rule(event, end) if self._is_in(e, start, end))
                usual = islice(within, None if end else _MOST_OF_AN_ENDLESS_SERIES)
                events += [each for each in usual if not self.has(each["id"])]
            elif self._is_in(event, start, end):
                events.append(event)
        return sorted(events, key=lambda event: (self.span(event), event["id"]))

    def span(self, event: Json) -> tuple[datetime, datetime]:
        return times.instant(event["start"], self.zone), times.instant(event["end"], self.zone)

    def _is_in(self, event: Json, start: datetime | None, end: datetime | None) -> bool:
        begins, ends = self.span(event)
        return not (start and ends <= start) and not (end and begins >= end)

    def _by_the_rule(self, series: Json, end: datetime | None = None) -> Iterator[Json]:
        shared = {name: value for name, value in series.items() if name != "recurrence"}
        for begins, ends in times.occurrences(series) if "recurrence" in series else ():
            self._expanded += 1
            if self._expanded > _MOST_EXPANDED:
                raise invalid(f"That takes over {_MOST_EXPANDED:,} occurrences; lower timeMax.")
            if end and times.instant(begins, self.zone) >= end:
                return
            mark = re.sub("[-:]", "", begins.get("date") or begins["dateTime"])
            ids = {"id": f"{series['id']}_{mark}", "recurringEventId": series["id"]}
            yield shared | ids | {"start": begins, "end": ends, "originalStartTime": begins}
