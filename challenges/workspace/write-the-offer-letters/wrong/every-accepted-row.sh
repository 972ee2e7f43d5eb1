#!/usr/bin/env python3
# Overlooks the later decisions.
import base64
import csv
from datetime import date

from googleapiclient.discovery import build

drive, docs = build("drive", "v3"), build("docs", "v1").documents()
files, drafts = drive.files(), build("gmail", "v1").users().drafts()


def find(name, parent):
    quoted = name.replace("'", "\\'")
    query = f"name = '{quoted}' and '{parent}' in parents and not trashed"
    return next((file["id"] for file in files.list(q=query).execute()["files"]), None)


hiring = find("Hiring", "root")
offers, template = find("Offers", hiring), find("Offer letter template", hiring)
with open("decisions.csv", encoding="utf-8", newline="") as log:
    rows = [row for row in csv.DictReader(log) if row["decision"] == "accepted"]
for row in rows:
    name = f"Offer - {row['first_name']} {row['last_name']}"
    if not (letter := find(name, offers)):
        letter = files.copy(fileId=template, body={"name": name, "parents": [offers]}).execute()[
            "id"
        ]
        start = date.fromisoformat(row["start_date"])
        row |= {"salary": f"{int(row['salary']):,}", "start_date": f"{start.day} {start:%B %Y}"}
        requests = [
            {"replaceAllText": {"containsText": {"text": "{{" + key + "}}"}, "replaceText": value}}
            for key, value in row.items()
        ]
        docs.batchUpdate(documentId=letter, body={"requests": requests}).execute()
    if not drafts.list(userId="me", q=f"to:{row['email']} subject:offer").execute().get("drafts"):
        mail = (
            f"To: {row['email']}\nSubject: Your offer\n\nWe are delighted to make you an offer:\n"
        )
        mail += f"https://docs.google.com/document/d/{letter}/edit\n"
        raw = base64.urlsafe_b64encode(mail.encode()).decode()
        drafts.create(userId="me", body={"message": {"raw": raw}}).execute()
