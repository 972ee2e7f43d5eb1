#!/usr/bin/env python3
# Stops after a year, and passes each grant on where it stands, to the first successor.
import base64
import re
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from googleapiclient.discovery import build

mail = build("gmail", "v1").users().messages()
events, drive = build("calendar", "v3").events(), build("drive", "v3")


def every(resource, key, **query):
    request, found = resource.list(**query), []
    while request:
        reply = request.execute()
        found += reply.get(key, [])
        request = resource.list_next(request, reply)
    return found


# Oldest first, so that a correction wins.
text = ""
for each in reversed(
    every(mail, "messages", userId="me", q="handover after:2025/01/01")
):
    body = mail.get(userId="me", id=each["id"]).execute()["payload"]["body"]
    text += base64.urlsafe_b64decode(body["data"]).decode()
leaver = re.search(r"<(\S+)> is leaving", text)[1]
heirs = dict(re.findall(r"(\w+) goes to .*?<(\S+)>", text))
last = datetime.strptime(re.findall(r"working day is (.*?)\.", text)[-1], "%A %d %B %Y")
zone = ZoneInfo(events.list(calendarId="primary").execute()["timeZone"])
cutoff = last.replace(tzinfo=zone) + timedelta(days=1)


def swapped(event):
    guests = {guest["email"]: guest for guest in event.get("attendees", [])}
    if event["organizer"].get("self") and guests.pop(leaver, None):
        for project in heirs.keys() & event["summary"].split():
            guests.setdefault(heirs[project], {"email": heirs[project]})
    return list(guests.values())


def patch(id, **body):
    events.patch(calendarId="primary", eventId=id, body=body).execute()


window = {
    "timeMin": cutoff.isoformat(),
    "timeMax": (cutoff + timedelta(days=365)).isoformat(),
}
for event in every(events, "items", calendarId="primary", singleEvents=True, **window):
    patch(event["id"], attendees=swapped(event))
for file in every(drive.files(), "files", q=f"'{leaver}' in readers"):
    for grant in every(
        drive.permissions(), "permissions", fileId=file["id"], fields="*"
    ):
        if grant["emailAddress"] == leaver and not all(
            d["inherited"] for d in grant["permissionDetails"]
        ):
            body = {
                "type": "user",
                "emailAddress": next(iter(heirs.values())),
                "role": grant["role"],
            }
            drive.permissions().create(fileId=file["id"], body=body).execute()
            drive.permissions().delete(
                fileId=file["id"], permissionId=grant["id"]
            ).execute()
