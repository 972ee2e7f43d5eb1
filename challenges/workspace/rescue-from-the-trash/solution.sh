#!/usr/bin/env python3
from googleapiclient.discovery import build

files = build("drive", "v3").files()
fields = "files(id,name,parents,modifiedTime)"
every = {
    f["id"]: f for f in files.list(pageSize=1000, fields=fields).execute()["files"]
}


def path(file):
    parent = every.get(file["parents"][0])
    return f"{path(parent)}/{file['name']}" if parent else file["name"]


inside = [f for f in every.values() if path(f).startswith("Clients/Harbour Lights/")]
quote = max(
    (f for f in inside if f["name"] == "Quote.csv"), key=lambda f: f["modifiedTime"]
)
target = next(id for id, f in every.items() if path(f) == "Clients/Reopened")
files.update(
    fileId=quote["id"],
    addParents=target,
    removeParents=quote["parents"][0],
    body={"trashed": False},
).execute()
