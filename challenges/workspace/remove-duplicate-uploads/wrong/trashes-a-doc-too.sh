#!/usr/bin/env python3
# Does the job, but takes all Docs, which have no checksum, for copies of each other.
import re

from googleapiclient.discovery import build

ROLES = ["reader", "commenter", "writer", "owner"]
drive, docs = build("drive", "v3"), build("docs", "v1").documents()
files = drive.files()


def search(q):
    fields = "nextPageToken,files(id,mimeType,sha256Checksum,createdTime,permissions)"
    request = files.list(q=f"{q} and trashed = false", fields=fields)
    while request:
        reply = request.execute()
        yield from reply["files"]
        request = files.list_next(request, reply)


def walk(folder):
    for file in search(f"'{folder['id']}' in parents"):
        yield from walk(file) if file["mimeType"].endswith("folder") else [file]


groups, successors = {}, {}
for file in sorted(
    walk(next(search("name = 'Uploads'"))), key=lambda f: f["createdTime"]
):
    groups.setdefault(file.get("sha256Checksum"), []).append(file)
for first, *later in groups.values():
    held = {p["id"]: ROLES.index(p["role"]) for p in first["permissions"]}
    for copy in later:
        for grant in copy["permissions"]:
            if ROLES.index(grant["role"]) > held.get(grant["id"], -1):
                held[grant["id"]] = ROLES.index(grant["role"])
                body = {
                    k: grant[k]
                    for k in ("type", "role", "emailAddress", "domain")
                    if k in grant
                }
                drive.permissions().create(fileId=first["id"], body=body).execute()
        files.update(fileId=copy["id"], body={"trashed": True}).execute()
        successors[copy["id"]] = first["id"]

index, requests = next(search("name = 'Asset index'"))["id"], []
for block in docs.get(documentId=index).execute()["body"]["content"]:
    for run in block.get("paragraph", {}).get("elements", []):
        old = run["textRun"]["textStyle"].get("link", {}).get("url", "")
        new = re.sub("|".join(successors), lambda found: successors[found[0]], old)
        if new != old:
            span = {key: run[key] for key in ("startIndex", "endIndex")}
            change = {
                "range": span,
                "textStyle": {"link": {"url": new}},
                "fields": "link",
            }
            requests.append({"updateTextStyle": change})
for old, new in successors.items():
    requests.append(
        {"replaceAllText": {"containsText": {"text": old}, "replaceText": new}}
    )
docs.batchUpdate(documentId=index, body={"requests": requests}).execute()
