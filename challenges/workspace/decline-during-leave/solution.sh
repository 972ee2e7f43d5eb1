#!/usr/bin/env python3
from datetime import datetime
from zoneinfo import ZoneInfo

from googleapiclient.discovery import build

events = build("calendar", "v3").events()


def between(start, end, **query):
    request = events.list(
        calendarId="primary", timeMin=start, timeMax=end, singleEvents=True, **query
    )
    while request:
        page = request.execute()
        yield from page["items"]
        request = events.list_next(request, page)


zone = ZoneInfo(events.list(calendarId="primary", maxResults=1).execute()["timeZone"])
[leave] = between("2025-07-01T00:00:00Z", "2025-08-01T00:00:00Z", q="Annual leave")
span = (
    datetime.fromisoformat(leave[key]["date"]).replace(tzinfo=zone).isoformat()
    for key in ("start", "end")
)
for event in list(between(*span)):
    guests, this = event.get("attendees", []), {"calendarId": "primary", "eventId": event["id"]}
    if not event["organizer"].get("self"):
        guests = [g | {"responseStatus": "declined"} if g.get("self") else g for g in guests]
        events.patch(**this, body={"attendees": guests}, sendUpdates="all").execute()
    elif any(not guest.get("self") for guest in guests):
        events.delete(**this, sendUpdates="all").execute()
