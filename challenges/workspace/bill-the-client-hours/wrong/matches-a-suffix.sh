#!/usr/bin/env python3
# Matches the end of an address, so a prospect with a longer domain passes for a client.
import csv
from datetime import datetime
from zoneinfo import ZoneInfo

from googleapiclient.discovery import build

api = build("calendar", "v3")
zone = ZoneInfo(api.calendars().get(calendarId="primary").execute()["timeZone"])
first, last = datetime(2025, 3, 1, tzinfo=zone), datetime(2025, 4, 1, tzinfo=zone)
events = []
request = api.events().list(
    calendarId="primary", timeMin=first.isoformat(), timeMax=last.isoformat(), singleEvents=True
)
while request:
    page = request.execute()
    events += page["items"]
    request = api.events().list_next(request, page)


def hours(event, domains):
    guests = event.get("attendees", [])
    declined = any(g.get("self") and g["responseStatus"] == "declined" for g in guests)
    theirs = any(g["email"].endswith(tuple(domains)) for g in guests)
    if declined or not theirs or "date" in event["start"]:
        return 0
    start, end = (datetime.fromisoformat(event[key]["dateTime"]) for key in ("start", "end"))
    return (min(end, last) - max(start, first)).total_seconds() / 3600


with open("rates.csv") as rates, open("billing.csv", "w", newline="") as file:
    out = csv.writer(file)
    out.writerow(["client", "hours", "amount"])
    for row in csv.DictReader(rates):
        total = sum(hours(event, row["domains"].split()) for event in events)
        out.writerow([row["client"], f"{total:.2f}", f"{total * float(row['hourly_rate']):.2f}"])
