#!/usr/bin/env python3
# Copies each grant over what is there, and takes links for text.
from googleapiclient.discovery import build

drive = build("drive", "v3")


def search(q):
    fields = (
        "files(id,md5Checksum,createdTime,permissions(type,role,emailAddress,domain))"
    )
    return (
        drive.files()
        .list(q=f"{q} and trashed = false", fields=fields)
        .execute()["files"]
    )


found, kept, requests = search("name = 'Uploads'"), {}, []
for file in found:
    found += search(f"'{file['id']}' in parents")
for file in sorted(found, key=lambda f: f["createdTime"]):
    first = kept.setdefault(file.get("md5Checksum", file["id"]), file["id"])
    if first != file["id"]:
        for grant in file["permissions"]:
            if grant["role"] != "owner":
                drive.permissions().create(fileId=first, body=grant).execute()
        drive.files().update(fileId=file["id"], body={"trashed": True}).execute()
        requests.append(
            {
                "replaceAllText": {
                    "containsText": {"text": file["id"]},
                    "replaceText": first,
                }
            }
        )
index = search("name = 'Asset index'")[0]["id"]
build("docs", "v1").documents().batchUpdate(
    documentId=index, body={"requests": requests}
).execute()
