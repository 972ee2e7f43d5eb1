#!/usr/bin/env python3
# The folder matches, but every bookmark and share is lost.
from pathlib import Path

from googleapiclient.discovery import build

files = build("drive", "v3").files()
parent = files.list(q="name = 'Published'").execute()["files"][0]["id"]
top = files.list(q=f"'{parent}' in parents").execute()["files"][0]["id"]
for file in files.list(
    q=f"'{top}' in parents and not mimeType contains 'document'"
).execute()["files"]:
    files.update(fileId=file["id"], body={"trashed": True}).execute()
at = {Path("handbook"): top}
for path in sorted(Path("handbook").rglob("*")):
    body = {"name": path.name, "parents": [at[path.parent]]}
    if path.is_dir():
        body["mimeType"] = "application/vnd.google-apps.folder"
    at[path] = files.create(
        body=body, media_body=None if path.is_dir() else str(path)
    ).execute()["id"]
