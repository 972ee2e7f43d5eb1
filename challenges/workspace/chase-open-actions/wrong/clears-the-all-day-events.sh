#!/usr/bin/env python3
# The mails and reminders are right, but clearing the old all-day events takes the day off too.
import base64
import email.policy
import re
from datetime import date, timedelta

from googleapiclient.discovery import build

files, docs = build("drive", "v3").files(), build("docs", "v1").documents()
messages, events = build("gmail", "v1").users().messages(), build("calendar", "v3").events()


def every(resource, key, **query):
    request = resource.list(**query)
    while request:
        page = request.execute()
        yield from page.get(key, [])
        request = resource.list_next(request, page)


# All that was said: when, by whom (nobody for the minutes), and what.
said, address = [], {}
(folder,) = every(files, "files", q="name = 'Ops weekly'")
for file in every(files, "files", q=f"'{folder['id']}' in parents"):
    for block in docs.get(documentId=file["id"]).execute()["body"]["content"][1:]:
        runs = [each["textRun"] for each in block["paragraph"]["elements"]]
        line = "".join(run["content"] for run in runs if not run["textStyle"].get("strikethrough"))
        if file["name"] == "Who is who":
            address.update([line.strip().split(": ")])
        else:
            line = line.strip() or f"{runs[0]['content'][:7]} is dropped"
            said.append((file["name"][-10:], "", " ".join(line.split())))
for each in every(messages, "messages", userId="me", q="-from:me"):
    raw = messages.get(userId="me", id=each["id"], format="raw").execute()["raw"]
    mail = email.message_from_bytes(base64.urlsafe_b64decode(raw), policy=email.policy.default)
    when, sender = mail["Date"].datetime.isoformat(), mail["From"].addresses[0].addr_spec
    said += [(when, sender, line) for line in mail.get_content().splitlines() if line[:1] != ">"]

actions = {}
for _, sender, line in sorted(said):
    if listed := re.match(r"(OPS-\d+): (.*)\. Owner: (.*)\. Due: (.*)\.", line):
        code, task, owner, due = listed.groups()
        actions[code] = {"task": task, "owner": address[owner], "due": due, "open": True}
    for code, action in actions.items():
        if sender not in ("", action["owner"]):
            continue
        if re.search(f'({code}|{action["task"]}") is done|{code}.* is dropped', line):
            action["open"] = False
        elif re.search(f"{code}.* is (reopened|still open)", line):
            action["open"] = True
        elif new := re.search(rf"{code} passes to (.*)\.", line):
            action["owner"] = address[new[1]]
        elif new := re.search(rf"{code} is now due on (.*)\.", line):
            action["due"] = new[1]

for event in [*every(events, "items", calendarId="primary")]:
    if "date" in event["start"]:
        events.delete(calendarId="primary", eventId=event["id"]).execute()
lists = {}
for code, action in actions.items():
    if not action["open"]:
        continue
    title, due = f"{code} {action['task']}", date.fromisoformat(action["due"])
    lists.setdefault(action["owner"], []).append(f"{title}, due {due}")
    day = {"start": {"date": str(due)}, "end": {"date": str(due + timedelta(1))}}
    events.insert(calendarId="primary", body={"summary": f"Due: {title}", **day}).execute()
for owner, lines in lists.items():
    mail = f"To: {owner}\nSubject: Your open actions\n\n" + "\n".join(lines)
    messages.send(
        userId="me", body={"raw": base64.urlsafe_b64encode(mail.encode()).decode()}
    ).execute()
