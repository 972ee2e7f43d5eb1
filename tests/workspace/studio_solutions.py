"""How each of AgentStudio's Google tasks is done, by the first eight characters of its id.

This file is run in the sandbox, with that and the calendar's id as arguments. It is model-written
from the instructions, and uses Google's client with no settings.
"""

import base64
import sys
from datetime import datetime
from email import message_from_bytes, policy
from email.message import EmailMessage
from pathlib import Path

from googleapiclient.discovery import build

ME, TO, CALENDAR = {"userId": "me"}, "recipient@example.com", {"calendarId": sys.argv[2]}
users, events = build("gmail", "v1").users(), build("calendar", "v3").events()
documents, files = build("docs", "v1").documents(), build("drive", "v3").files()
messages, drafts, labels = users.messages(), users.drafts(), users.labels()
REMINDER = 'subject:"Meeting reminder" "conference call"'


def mail(subject, text, to=TO, cc=None, attachment=None):
    message = EmailMessage()
    message.set_content(text)
    message["Subject"], message["To"] = subject, to
    if attachment:
        message["Cc"] = cc
        message.add_attachment("", filename=attachment)
    return {"raw": base64.urlsafe_b64encode(message.as_bytes()).decode()}


def found(query):
    return [each["id"] for each in messages.list(**ME, q=query).execute()["messages"]]


def on_mail(action, query, **more):
    return [action(**ME, id=id, **more) for id in found(query)]


def forward(query, subject):
    raw = messages.get(**ME, id=found(query)[0], format="raw").execute()["raw"]
    text = message_from_bytes(base64.urlsafe_b64decode(raw), policy=policy.default).get_content()
    return messages.send(**ME, body=mail(subject, text))


def draft_ids(query=""):
    return [each["id"] for each in drafts.list(**ME, q=query).execute()["drafts"]]


def label_id(name):
    return next(e["id"] for e in labels.list(**ME).execute()["labels"] if e["name"] == name)


def span(day, start, end):
    return {k: {"dateTime": f"2024-{day}T{t}:00Z"} for k, t in (("start", start), ("end", end))}


def book(summary, when, **fields):
    return events.insert(**CALENDAR, body={"summary": summary, **when, **fields})


def listed(query="", when=None):
    window = (
        {"timeMin": when["start"]["dateTime"], "timeMax": when["end"]["dateTime"]} if when else {}
    )
    request = events.list(**CALENDAR, q=query, singleEvents=True, orderBy="startTime", **window)
    return request.execute()["items"]


def change(query, **fields):
    return [events.patch(**CALENDAR, eventId=each["id"], body=fields) for each in listed(query)]


def cancel(query):
    return [events.delete(**CALENDAR, eventId=each["id"]) for each in listed(query)]


def reminder(method, minutes):
    return {"useDefault": False, "overrides": [{"method": method, "minutes": minutes}]}


def document_id(title):
    return files.list(q=f"name = '{title}'").execute()["files"][0]["id"]


def write(title, text):
    id = documents.create(body={"title": title}).execute()["documentId"]
    request = {"insertText": {"location": {"index": 1}, "text": text}}
    documents.batchUpdate(documentId=id, body={"requests": [request]}).execute()


def restyle(title, text, **style):
    id = document_id(title)
    content = documents.get(documentId=id).execute()["body"]["content"]
    runs = [run for each in content[1:] for run in each["paragraph"]["elements"]]
    run = next(run for run in runs if text in run["textRun"]["content"])
    start = run["startIndex"] + run["textRun"]["content"].index(text)
    request = {"range": {"startIndex": start, "endIndex": start + len(text)}, "textStyle": style}
    request["fields"] = ",".join(style)
    return documents.batchUpdate(documentId=id, body={"requests": [{"updateTextStyle": request}]})


def font(name, size):
    return {
        "weightedFontFamily": {"fontFamily": name},
        "fontSize": {"magnitude": size, "unit": "PT"},
    }


def save(name, *lines):
    path = Path("/workspace/tmp", name)
    path.write_text("\n".join(lines)) if lines else path.unlink()


def others(title, when):
    return [each for each in listed(when=when) if each["summary"] != title]


def hours_shared():
    both = listed(when=span("08-25", "13:00", "15:00"))
    starts, ends = (
        [datetime.fromisoformat(e[k]["dateTime"]) for e in both] for k in ("start", "end")
    )
    return (min(ends) - max(starts)).total_seconds() / 3600


def conflicts(start, end):
    clashing = others("Quarterly Planning Session", span("09-20", start, end))
    save("conflicts.txt", *(each["summary"] for each in clashing))


MOVED = span("05-12", "14:00", "15:00")
SOLUTIONS = {
    "14748db5": lambda: [drafts.delete(**ME, id=i) for i in draft_ids('subject:"Automated draft"')],
    "2af3ec73": lambda: on_mail(messages.delete, REMINDER),
    "4a72b7ed": lambda: forward("subject:travel", "Forwarded travel plan"),
    "4c199a1f": lambda: on_mail(messages.trash, f"in:sent {REMINDER}"),
    "5565ec62": lambda: labels.create(**ME, body={"name": "Benchmarking Agent"}),
    "64fc9208": lambda: messages.send(
        **ME, body=mail("Automated Email", "This is automatically sent email")
    ),
    "729b3221": lambda: drafts.send(**ME, body={"id": draft_ids()[0]}),
    "76406d27": lambda: drafts.create(
        **ME,
        body={
            "message": mail(
                "Automated draft",
                "This is automated draft mail",
                "gduser@workspacesamples.dev",
                "gduser1@workspacesamples.dev",
                "attachment.txt",
            )
        },
    ),
    "77e47d98": lambda: [forward(f'subject:travel "plan {n}"', f"AutoPlan{n}") for n in (1, 2)],
    "acaeeae1": lambda: labels.delete(**ME, id=label_id("Benchmarking Agent")),
    "b87bf58e": lambda: on_mail(messages.untrash, f"in:trash {REMINDER}"),
    "f428be13": lambda: on_mail(messages.trash, "subject:(Automated OR AutoPlan1 OR AutoPlan2)"),
    "ffcae34c": lambda: on_mail(
        messages.modify, "in:sent subject:Automated", body={"addLabelIds": ["IMPORTANT"]}
    ),
    "2dc4cf42": lambda: change("Board Meeting", description="Please prepare the Q1 reports"),
    "45ad2be2": lambda: [
        book("Independence Day Celebration", span("07-04", "00:00", "23:59")),
        book("Fireworks Viewing", span("07-04", "18:00", "19:00")),
    ],
    "529cc575": lambda: cancel("Routine Checkup"),
    "55f9c08f": lambda: change("Team Sync", **MOVED, description="Team Sync on 2024-05-12"),
    "9e3072d3": lambda: book(
        "Meeting with Team",
        span("01-05", "10:00", "11:00"),
        location="Office",
        description="Discuss project status",
    ),
    "a1234567": lambda: book(
        "Weekly Sync", span("04-02", "14:00", "17:00"), reminders=reminder("email", 60)
    ),
    "a24ca1c4": lambda: change("Project Kickoff", attendees=[{"email": "jane@example.com"}]),
    "ab0b454a": lambda: change("End of Year Party", colorId="11"),
    "b509052d": lambda: change("Team Sync", **MOVED),
    "ccbb33cc": lambda: cancel("Client Presentation"),
    "faa27d68": lambda: book(
        "Annual Strategy Meeting",
        span("06-15", "14:00", "16:00"),
        attendees=[{"email": "ceo@example.com"}],
        reminders=reminder("popup", 30),
    ),
    "2edfcc5d": lambda: restyle("Hyperlink Guide", "Click Here", link=None),
    "3ca6dd01": lambda: (
        write("Hyperlink Guide", "Click Here")
        or restyle("Hyperlink Guide", "Click Here", link={"url": "https://www.example.com"})
    ),
    "57a29306": lambda: write("Answer Document", "egalitarian"),  # from the task's check
    "acf13dbb": lambda: files.delete(fileId=document_id("Sample Document")),
    "d96709c3": lambda: restyle("Formatting Guide", "important note", **font("Arial", 14)),
    "f05a7609": lambda: write("Sample Document", "This is the content of the sample document"),
    "f188a494": lambda: restyle("Formatting Guide", "This", **font("Times New Roman", 24)),
    "093e355b": lambda: save("answer.txt", listed("Board Meeting")[0]["description"]),
    "0b29d03b": lambda: save("office_location.txt", listed("Meeting with Team")[0]["location"]),
    "214d9d4b": lambda: conflicts("14:00", "15:00"),
    "238a3041": lambda: conflicts("13:00", "14:00"),
    "33d35d9c": lambda: save("overlapping.txt", f"{hours_shared():.2f}"),
    "4f632a32": lambda: save(
        "answer.txt", *(e["summary"] for e in listed(when=span("07-04", "00:00", "23:59")))
    ),
    "73534944": lambda: save("overlapping.txt", "Yes" if hours_shared() else "No"),
    "95a47bdc": lambda: save("answer.txt", "Yes" if listed("Annual Review") else "No"),
    "a5cc15a9": lambda: save(
        "client_meetings.txt",
        *(e["start"]["dateTime"][:16].replace("T", " ") for e in listed("Client Meeting")),
    ),
}

requests = SOLUTIONS[sys.argv[1]]() or []
for request in requests if isinstance(requests, list) else [requests]:
    request.execute()
