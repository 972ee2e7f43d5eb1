#!/usr/bin/env python3
# Reads only the handover thread.
import base64
import re
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from googleapiclient.discovery import build

mail = build("gmail", "v1").users().messages()
events, drive = build("calendar", "v3").events(), build("drive", "v3")
ROLES = [None, "reader", "commenter", "writer"]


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
    every(mail, "messages", userId="me", q="subject:handover after:2025/01/01")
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


# A series with no end is split. Its later exceptions are made again in the new half.
stored = every(events, "items", calendarId="primary")
for series in stored:
    rule = series.get("recurrence", [""])[0]
    if not rule or re.search("COUNT|UNTIL", rule):
        continue
    later = events.instances(
        calendarId="primary", eventId=series["id"], timeMin=cutoff.isoformat()
    )
    first = later.execute()["items"][0]
    body = {
        key: series[key] for key in ("summary", "description", "location", "recurrence")
    }
    body |= {"start": first["start"], "end": first["end"], "attendees": swapped(series)}
    tail = events.insert(calendarId="primary", body=body).execute()["id"]
    for odd in stored:
        if odd.get("recurringEventId") == series["id"] and odd["id"] >= first["id"]:
            id = odd["id"].replace(series["id"], tail)
            patch(
                id,
                **{key: odd[key] for key in ("start", "end", "status") if key in odd},
            )
    patch(
        series["id"],
        recurrence=[f"{rule};UNTIL={cutoff.astimezone(UTC):%Y%m%dT%H%M%SZ}"],
    )
for event in every(
    events, "items", calendarId="primary", singleEvents=True, timeMin=cutoff.isoformat()
):
    if swapped(event) != event.get("attendees", []):
        patch(event["id"], attendees=swapped(event))

# Roles are read before any is changed, and set from the top down.
fields = "nextPageToken,files(id,name,parents,permissions)"
files = {file["id"]: file for file in every(drive.files(), "files", fields=fields)}


def path(id):
    return [*path(files[id]["parents"][0]), files[id]["name"]] if id in files else []


def grant(permissions, who):
    return next((p for p in permissions if p.get("emailAddress") == who), {})


for id in sorted(files, key=path):
    now = every(drive.permissions(), "permissions", fileId=id, fields="*")
    role = grant(files[id]["permissions"], leaver).get("role")
    heir = path(id)[0] == "Projects" and len(path(id)) > 1 and heirs.get(path(id)[1])
    if heir and ROLES.index(role) > ROLES.index(grant(now, heir).get("role")):
        body = {"type": "user", "emailAddress": heir, "role": role}
        drive.permissions().create(
            fileId=id, body=body, sendNotificationEmail=False
        ).execute()
    if left := grant(now, leaver):
        drive.permissions().delete(fileId=id, permissionId=left["id"]).execute()
