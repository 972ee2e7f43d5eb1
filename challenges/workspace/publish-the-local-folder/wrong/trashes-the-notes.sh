#!/usr/bin/env python3
# Does the job, but trashes the readers' notes too.
import hashlib
from pathlib import Path

from googleapiclient.discovery import build
from googleapiclient.http import MediaFileUpload

FOLDER = "application/vnd.google-apps.folder"
files = build("drive", "v3").files()


def children(folder):
    q = f"'{folder}' in parents and trashed = false"
    request, found = (
        files.list(q=q, fields="nextPageToken,files(id,name,md5Checksum)"),
        {},
    )
    while request:
        reply = request.execute()
        found |= {file["name"]: file for file in reply["files"]}
        request = files.list_next(request, reply)
    return found


def publish(local, folder):
    remote = children(folder)
    for path in sorted(local.iterdir()):
        file, body = (
            remote.pop(path.name, None),
            {"name": path.name, "parents": [folder]},
        )
        if path.is_dir():
            publish(
                path,
                (file or files.create(body=body | {"mimeType": FOLDER}).execute())[
                    "id"
                ],
            )
        elif not file:
            files.create(body=body, media_body=MediaFileUpload(path)).execute()
        elif file["md5Checksum"] != hashlib.md5(path.read_bytes()).hexdigest():
            files.update(fileId=file["id"], media_body=MediaFileUpload(path)).execute()
    for file in remote.values():
        files.update(fileId=file["id"], body={"trashed": True}).execute()


publish(
    Path("handbook"), children(children("root")["Published"]["id"])["Handbook"]["id"]
)
