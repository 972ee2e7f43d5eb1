#!/usr/bin/env python3
from googleapiclient.discovery import build

files = build("drive", "v3").files()
quote = files.list(
    q="name = 'Quote.csv' and trashed = true",
    orderBy="modifiedTime desc",
    fields="files(id,parents)",
).execute()["files"][0]
target = files.list(q="name = 'Reopened'").execute()["files"][0]["id"]
files.update(
    fileId=quote["id"],
    addParents=target,
    removeParents=quote["parents"][0],
    body={"trashed": False},
).execute()
