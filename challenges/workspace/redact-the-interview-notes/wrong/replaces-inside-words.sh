#!/usr/bin/env python3
# Replaces what the list has, wherever those letters stand.
import csv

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
for person in people:
    swaps = {person["email"]: "[email]", person["phone"]: "[phone]"}
    swaps |= dict.fromkeys([person["name"], *person["name"].split()], person["code"])
    requests = [
        {"replaceAllText": {"containsText": {"text": old}, "replaceText": new}}
        for old, new in swaps.items()
    ]
    docs.batchUpdate(documentId=copy, body={"requests": requests}).execute()
grant = {"type": "user", "role": "commenter", "emailAddress": "review@agency.example"}
drive.permissions().create(fileId=copy, body=grant).execute()
