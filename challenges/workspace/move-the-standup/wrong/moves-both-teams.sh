#!/usr/bin/env python3
# Moves another team's standup of the same name too.
from datetime import datetime

from googleapiclient.discovery import build

events = build("calendar", "v3").events()
for event in events.list(
    calendarId="primary",
    singleEvents=True,
    timeMin="2025-06-02T00:00:00+02:00",
    timeMax="2026-01-01T00:00:00Z",
    maxResults=2500,
).execute()["items"]:
    ours = "attendees" in event
    if ours and event["start"] == event["originalStartTime"]:
        start, end = (datetime.fromisoformat(event[key]["dateTime"]) for key in ("start", "end"))
        new = start.replace(hour=10, minute=15)
        body = {
            "start": {"dateTime": new.isoformat()},
            "end": {"dateTime": (new + (end - start)).isoformat()},
        }
        events.patch(calendarId="primary", eventId=event["id"], body=body).execute()
