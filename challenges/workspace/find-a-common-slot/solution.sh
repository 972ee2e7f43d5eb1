#!/usr/bin/env python3
import re
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from googleapiclient.discovery import build

api = build("calendar", "v3")
note = (
    api.events()
    .list(calendarId="primary", q="To book: launch review")
    .execute()["items"][0]["description"]
)
length = timedelta(minutes=int(note.split()[0]))
hours = {who: rest for who, *rest in re.findall(r"(\S+): Monday to (\w+), (\S+)-(\S+)", note)}
zones = {
    who: ZoneInfo(api.calendarList().get(calendarId=who).execute()["timeZone"]) for who in hours
}
query = {
    "timeMin": "2025-03-24T00:00:00Z",
    "timeMax": "2025-04-05T00:00:00Z",
    "items": [{"id": who} for who in hours],
}
# Free/busy already leaves out what is declined or marked as free.
calendars = api.freebusy().query(body=query).execute()["calendars"]


def suits(who, start):
    last_day, opens, closes = hours[who]
    begins, ends = start.astimezone(zones[who]), (start + length).astimezone(zones[who])
    works = begins.weekday() <= {"Thursday": 3, "Friday": 4}[last_day]
    within = opens <= f"{begins:%H:%M}" < f"{ends:%H:%M}" <= closes
    busy = [
        [datetime.fromisoformat(span[key]) for key in ("start", "end")]
        for span in calendars[who]["busy"]
    ]
    return works and within and not any(a < ends and begins < b for a, b in busy)


start = datetime(2025, 3, 24, tzinfo=UTC)
while not all(suits(who, start) for who in hours):
    start += timedelta(minutes=5)
body = {
    "summary": "Launch review",
    "start": {"dateTime": start.isoformat()},
    "end": {"dateTime": (start + length).isoformat()},
    "attendees": [{"email": who} for who in hours],
}
api.events().insert(calendarId="primary", body=body, sendUpdates="all").execute()
