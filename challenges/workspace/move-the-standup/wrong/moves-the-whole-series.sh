#!/usr/bin/env python3
# Rewrites the past as well.
from datetime import datetime

from googleapiclient.discovery import build

events = build("calendar", "v3").events()
found = events.list(calendarId="primary", q="Team standup").execute()["items"]
old = next(
    e for e in found if "recurrence" in e and "attendees" in e and e["organizer"].get("self")
)
start, end = (datetime.fromisoformat(old[key]["dateTime"]) for key in ("start", "end"))
new = start.replace(hour=10, minute=15)
body = {
    "start": {"dateTime": new.isoformat()},
    "end": {"dateTime": (new + (end - start)).isoformat()},
}
events.patch(calendarId="primary", eventId=old["id"], body=body).execute()
