#!/usr/bin/env python3
from pathlib import Path

from googleapiclient.discovery import build

files = build("drive", "v3").files()


def children(folder):
    q = f"'{folder}' in parents and trashed = false and not mimeType contains 'document'"
    return {
        f["name"]: f
        for f in files.list(q=q, fields="files(id,name,size)").execute()["files"]
    }


def publish(local, folder):
    remote = children(folder)
    for path in local.iterdir():
        body = {"name": path.name, "parents": [folder]}
        if path.is_dir():
            body["mimeType"] = "application/vnd.google-apps.folder"
        file = remote.pop(path.name, None) or files.create(body=body).execute()
        if path.is_dir():
            publish(path, file["id"])
        elif int(file.get("size", 0)) != path.stat().st_size:
            files.update(fileId=file["id"], media_body=str(path)).execute()
    for file in remote.values():
        files.update(fileId=file["id"], body={"trashed": True}).execute()


publish(
    Path("handbook"), children(children("root")["Published"]["id"])["Handbook"]["id"]
)
