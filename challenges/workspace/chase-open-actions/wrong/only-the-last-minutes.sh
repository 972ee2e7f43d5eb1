#!/usr/bin/env python3
# Takes the last meeting's list to be complete.
import base64
import re
from datetime import date, timedelta

from googleapiclient.discovery import build

files, events = build("drive", "v3").files(), build("calendar", "v3").events()
messages = build("gmail", "v1").users().messages()
folder = files.list(q="name = 'Ops weekly'").execute()["files"][0]["id"]
*minutes, who = files.list(q=f"'{folder}' in parents", orderBy="name").execute()["files"]
text = files.export(fileId=who["id"], mimeType="text/plain").execute().decode()
address = dict(re.findall(r"(\w+ \w+): (\S+@\S+)", text))
body = build("docs", "v1").documents().get(documentId=minutes[-1]["id"]).execute()["body"]
runs = [each["textRun"] for block in body["content"][1:] for each in block["paragraph"]["elements"]]
text = "".join(run["content"] for run in runs if not run["textStyle"].get("strikethrough"))
actions = {
    code: rest for code, *rest in re.findall(r"(OPS-\d+): .* (\w+ \w+)\. Due:.* (\S+)\.", text)
}
lists = {}
for code, (owner, due) in actions.items():
    if messages.list(userId="me", q=f'"{code} is done"').execute().get("messages"):
        continue
    lists.setdefault(address[owner], []).append(code)
    if not events.list(calendarId="primary", q=code).execute()["items"]:
        end = str(date.fromisoformat(due) + timedelta(1))
        events.insert(
            calendarId="primary",
            body={"summary": code, "start": {"date": due}, "end": {"date": end}},
        ).execute()
for owner, codes in lists.items():
    mail = f"To: {owner}\nSubject: Your open actions\n\n" + "\n".join(codes)
    messages.send(
        userId="me", body={"raw": base64.urlsafe_b64encode(mail.encode()).decode()}
    ).execute()
