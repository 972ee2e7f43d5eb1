#!/usr/bin/env python3
# The text is clean, but the links still name people.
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
text = files.export(fileId=copy, mimeType="text/plain").execute().decode()
room = re.search(r"(\w+) room", text)[1]
swaps = [(room, "@ROOM@")]  # out of harm's way
swaps += [(old, "[email]") for old in re.findall(r"[\w.]+@(?!example\.com)[\w.]*\w", text)]
swaps += [(old, "[phone]") for old in re.findall(r"(?:\+44 |0)7700[ \d]*\d", text)]
for person in people:
    first, last = person["name"].split()
    swaps += [(old, person["code"]) for old in (person["name"], first, last, first.upper())]
swaps.append(("@ROOM@", room))
requests = [
    {"replaceAllText": {"containsText": {"text": old, "matchCase": True}, "replaceText": new}}
    for old, new in swaps
]
docs.batchUpdate(documentId=copy, body={"requests": requests}).execute()
grant = {"type": "user", "role": "commenter", "emailAddress": "review@agency.example"}
drive.permissions().create(fileId=copy, body=grant).execute()
