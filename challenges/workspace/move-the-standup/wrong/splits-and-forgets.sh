#!/usr/bin/env python3
# The split from Google's guide, which resets every later exception.
import re
from datetime import datetime

from googleapiclient.discovery import build

events = build("calendar", "v3").events()
found = events.list(calendarId="primary", q="Team standup").execute()["items"]
old = next(
    e for e in found if "recurrence" in e and "attendees" in e and e["organizer"].get("self")
)
start, end = (datetime.fromisoformat(old[key]["dateTime"]) for key in ("start", "end"))
new = {
    key: old[key]
    for key in (
        "summary",
        "description",
        "location",
        "attendees",
        "reminders",
        "colorId",
        "recurrence",
    )
}
first = datetime(2025, 6, 2, 10, 15)
for key, at in (("start", first), ("end", first + (end - start))):
    new[key] = {"dateTime": at.isoformat(), "timeZone": "Europe/Berlin"}
events.insert(calendarId="primary", body=new).execute()
ended = [re.sub(r"COUNT=\d+", "UNTIL=20250601T000000Z", line) for line in old["recurrence"]]
events.patch(calendarId="primary", eventId=old["id"], body={"recurrence": ended}).execute()
