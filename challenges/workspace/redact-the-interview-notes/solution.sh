#!/usr/bin/env python3
import csv
import re

from googleapiclient.discovery import build

drive, docs = build("drive", "v3"), build("docs", "v1").documents()
files = drive.files()
folder = files.list(q="name = 'Checkout study'").execute()["files"][0]["id"]
ids = {
    file["name"]: file["id"] for file in files.list(q=f"'{folder}' in parents").execute()["files"]
}
people = csv.DictReader(
    files.get_media(fileId=ids["participants.csv"]).execute().decode().splitlines()
)
copy = files.copy(
    fileId=ids["Interview notes"], body={"name": "Interview notes (redacted)"}
).execute()["id"]

rules = {r"[\w.]+@(?!example\.com)[\w.]*\w": "[email]"}
for person in people:
    first, last = person["name"].split()
    digits = person["phone"].replace(" ", "").removeprefix("+44")
    rules[r"(?:\+44|0) ?" + " ?".join(digits)] = "[phone]"
    rules[rf"\b(?:{first} {last}|{first}|{last})\b"] = person["code"]
personal = re.compile("|".join(f"({rule})" for rule in rules), re.IGNORECASE)

unlinks, edits = [], []
for block in docs.get(documentId=copy).execute()["body"]["content"][1:]:
    text = ""
    for run in block["paragraph"]["elements"]:
        text += run["textRun"]["content"]
        if personal.search(run["textRun"]["textStyle"].get("link", {}).get("url", "")):
            span = {key: run[key] for key in ("startIndex", "endIndex")}
            unlinks.append(
                {"updateTextStyle": {"range": span, "fields": "link,underline,foregroundColor"}}
            )
    for match in personal.finditer(text):
        # Indexes count UTF-16 units.
        start, end = (
            block["startIndex"] + len(text[:at].encode("utf-16-le")) // 2 for at in match.span()
        )
        # Inserted after the old words, the new ones take their style. The last place goes first.
        edits[:0] = [
            {
                "insertText": {
                    "location": {"index": end},
                    "text": [*rules.values()][match.lastindex - 1],
                }
            },
            {"deleteContentRange": {"range": {"startIndex": start, "endIndex": end}}},
        ]
docs.batchUpdate(documentId=copy, body={"requests": unlinks + edits}).execute()
grant = {"type": "user", "role": "commenter", "emailAddress": "review@agency.example"}
drive.permissions().create(fileId=copy, body=grant).execute()
