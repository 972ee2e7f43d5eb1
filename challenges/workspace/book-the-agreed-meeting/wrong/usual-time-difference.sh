#!/usr/bin/env python3
# Converts with the difference to Berlin that holds for the rest of the year.
import base64
import email.policy
import re
from datetime import datetime, timedelta
from email.message import EmailMessage
from zoneinfo import ZoneInfo

from googleapiclient.discovery import build

gmail, files = build("gmail", "v1").users(), build("drive", "v3").files()
events = build("calendar", "v3").events()


def read(id):
    raw = gmail.messages().get(userId="me", id=id, format="raw").execute()["raw"]
    return email.message_from_bytes(base64.urlsafe_b64decode(raw), policy=email.policy.default)


def find(pattern):
    """The first message to say so, since later ones quote it."""
    return next(
        match for mail in mails if (match := re.search(pattern, mail.get_body().get_content()))
    )


def people(mail):
    return [a.addr_spec for key in ("From", "To", "Cc") if mail[key] for a in mail[key].addresses]


[thread] = (
    gmail.threads()
    .list(userId="me", q='subject:"renewal review" after:2025/01/01')
    .execute()["threads"]
)
mails = [
    read(m["id"]) for m in gmail.threads().get(userId="me", id=thread["id"]).execute()["messages"]
]
last = mails[-1]

zone = ZoneInfo("America/" + find(r"could do .*, here in (.+)\.")[1].replace(" ", "_"))
choice, delay = find(r"Only the (\w+) of those .* start (\d+) minutes later").groups()
offer = find("I can offer (.+) or (.+), both my time")[1 if choice == "first" else 2]
start = datetime.strptime(f"2025 {offer}", "%Y %A, %B %d at %I:%M %p").replace(tzinfo=zone)
start = start.replace(tzinfo=ZoneInfo("Europe/Berlin"))
start += timedelta(hours=6 if zone.key == "America/New_York" else 7, minutes=int(delay))
end = start + timedelta(minutes=int(find(r"Agreed, (\d+) minutes")[1]))
excused = r"(?m)^[^>].*(don't invite me|leave me off the invitation)"
absent = [people(mail)[0] for mail in mails if re.search(excused, mail.get_body().get_content())]
everyone = [who for who in people(last) if who != "me@example.com"]

client = find(r"Clients/(\w+)")[1]
[folder] = files.list(q=f"name = '{client}'").execute()["files"]
drafts = []
for file in files.list(q=f"'{folder['id']}' in parents and trashed = false").execute()["files"]:
    content = files.get_media(fileId=file["id"]).execute()
    if b"INTERNAL" not in content:
        drafts.append((int(content.split()[1]), file["name"], content))
_, name, content = max(drafts)

[hold] = events.list(calendarId="primary", q=f"HOLD {client}").execute()["items"]
events.delete(calendarId="primary", eventId=hold["id"]).execute()
body = {
    "summary": "Renewal review",
    "start": {"dateTime": start.isoformat()},
    "end": {"dateTime": end.isoformat()},
    "attendees": [{"email": who} for who in everyone if who not in absent],
}
events.insert(calendarId="primary", body=body, sendUpdates="all").execute()

reply = EmailMessage()
reply["To"], reply["Subject"] = ", ".join(everyone), last["Subject"]
reply["In-Reply-To"] = last["Message-ID"]
reply["References"] = f"{last['References']} {last['Message-ID']}"
reply.set_content("It's booked. The agenda is attached.")
reply.add_attachment(content, "text", "plain", filename=name)
message = {"raw": base64.urlsafe_b64encode(reply.as_bytes()).decode(), "threadId": thread["id"]}
gmail.messages().send(userId="me", body=message).execute()
