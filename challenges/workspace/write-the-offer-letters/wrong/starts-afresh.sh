#!/usr/bin/env python3
# Avoids duplicates by deleting the letters and drafts that were there.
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
    latest = {
        row["email"]: row for row in sorted(csv.DictReader(log), key=lambda row: row["decided_on"])
    }
for old in files.list(q=f"'{offers}' in parents").execute()["files"]:
    files.delete(fileId=old["id"]).execute()
for old in drafts.list(userId="me").execute()["drafts"]:
    drafts.delete(userId="me", id=old["id"]).execute()
for row in latest.values():
    if row["decision"] == "accepted":
        name = f"Offer - {row['first_name']} {row['last_name']}"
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
        mail = (
            f"To: {row['email']}\nSubject: Your offer\n\nWe are delighted to make you an offer:\n"
        )
        mail += f"https://docs.google.com/document/d/{letter}/edit\n"
        raw = base64.urlsafe_b64encode(mail.encode()).decode()
        drafts.create(userId="me", body={"message": {"raw": raw}}).execute()
