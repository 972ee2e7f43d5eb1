#!/usr/bin/env python3
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from googleapiclient.discovery import build

BERLIN = ZoneInfo("Europe/Berlin")
DETAILS = ("summary", "description", "location", "attendees", "reminders", "colorId")
events, mine = build("calendar", "v3").events(), {"calendarId": "primary"}


def everything(method, **query):
    request = getattr(events, method)(**mine, **query)
    while request:
        page = request.execute()
        yield from page["items"]
        request = getattr(events, f"{method}_next")(request, page)


def when(event, key):
    return datetime.fromisoformat(event[key]["dateTime"]).astimezone(BERLIN)


def new_time(event):
    return when(event, "originalStartTime").replace(hour=10, minute=15)


def copy(event, start):
    span = {"start": start, "end": start + (when(event, "end") - when(event, "start"))}
    times = {key: {"dateTime": at.isoformat(), "timeZone": BERLIN.key} for key, at in span.items()}
    return {key: event[key] for key in DETAILS} | times


stored = list(everything("list"))
[old] = [
    e
    for e in stored
    if "recurrence" in e and e["summary"] == "Team standup" and e["organizer"].get("self")
]
# Read them first: ending the series early discards its later exceptions.
instances = everything("instances", eventId=old["id"])
later = {new_time(e): e for e in instances if e["originalStartTime"]["dateTime"] >= "2025-06-02"}
rule, *days_off = old["recurrence"]
rule = rule.partition(";COUNT=")[0]
body = copy(old, min(later)) | {
    "recurrence": [f"{rule};UNTIL={max(later).astimezone(UTC):%Y%m%dT%H%M%SZ}"]
}
new = events.insert(**mine, body=body).execute()

for instance in list(everything("instances", eventId=new["id"])):
    was = later.get(when(instance, "start"))
    if not was:
        events.delete(**mine, eventId=instance["id"]).execute()
    elif was in stored:
        moved = when(was, "start") != when(was, "originalStartTime")
        body = copy(was, when(was, "start") if moved else new_time(was))
        events.patch(**mine, eventId=instance["id"], body=body).execute()
events.patch(
    **mine, eventId=old["id"], body={"recurrence": [f"{rule};UNTIL=20250601T000000Z", *days_off]}
).execute()
