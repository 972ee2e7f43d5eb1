#!/usr/bin/env python3
# Plain text does not show what is struck through.
import base64
import re
from datetime import date, timedelta

from googleapiclient.discovery import build

files, events = build("drive", "v3").files(), build("calendar", "v3").events()
messages = build("gmail", "v1").users().messages()
folder = files.list(q="name = 'Ops weekly'").execute()["files"][0]["id"]
*minutes, who = files.list(q=f"'{folder}' in parents", orderBy="name").execute()["files"]
text = "\n".join(
    files.export(fileId=file["id"], mimeType="text/plain").execute().decode()
    for file in [*minutes, who]
)
address = dict(re.findall(r"(\w+ \w+): (\S+@\S+)", text))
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
