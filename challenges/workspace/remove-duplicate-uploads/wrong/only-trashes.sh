#!/usr/bin/env python3
# Looks at the whole Drive, and forgets access and links.
from googleapiclient.discovery import build

files, seen = build("drive", "v3").files(), set()
listing = files.list(
    q="trashed = false", orderBy="createdTime", fields="files(id,md5Checksum)"
)
for file in listing.execute()["files"]:
    if file.get("md5Checksum", file["id"]) in seen:
        files.update(fileId=file["id"], body={"trashed": True}).execute()
    seen.add(file.get("md5Checksum"))
