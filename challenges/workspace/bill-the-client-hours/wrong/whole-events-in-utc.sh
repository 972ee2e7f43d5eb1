#!/usr/bin/env python3
# Asks for March in UTC, and bills the whole of whatever touches it.
import csv
from datetime import datetime

from googleapiclient.discovery import build

march = {"timeMin": "2025-03-01T00:00:00Z", "timeMax": "2025-04-01T00:00:00Z"}
events = (
    build("calendar", "v3")
    .events()
    .list(calendarId="primary", singleEvents=True, **march)
    .execute()["items"]
)
with open("billing.csv", "w") as file:
    out = csv.writer(file)
    out.writerow(["client", "hours", "amount"])
    for row in csv.DictReader(open("rates.csv")):
        total = 0
        for event in events:
            guests = {g["email"]: g["responseStatus"] for g in event.get("attendees", [])}
            theirs = any(who.split("@")[1] in row["domains"].split() for who in guests)
            if theirs and guests["me@example.com"] != "declined" and "dateTime" in event["start"]:
                start, end = (
                    datetime.fromisoformat(event[k]["dateTime"]) for k in ("start", "end")
                )
                total += (end - start).seconds / 3600
        out.writerow([row["client"], f"{total:.2f}", f"{total * int(row['hourly_rate']):.2f}"])
