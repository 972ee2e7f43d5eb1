#!/usr/bin/env python3
# Takes each approval's limit for the role to give.
import re

from googleapiclient.discovery import build

drive = build("drive", "v3")
at = {}


def search(q):
    fields = "files(id,name,permissions)"
    return drive.files().list(q=q, pageSize=1000, fields=fields).execute()["files"]


def close(file, path=""):
    at[path] = file["id"]
    for grant in file["permissions"]:
        if (
            grant.get("emailAddress", grant.get("domain", "")).lower().split("@")[-1]
            not in ours
        ):
            drive.permissions().delete(
                fileId=file["id"], permissionId=grant["id"]
            ).execute()
    for child in search(f"'{file['id']}' in parents"):
        close(child, f"{path}/{child['name']}".lstrip("/"))


doc = search("name = 'Sharing policy'")[0]["id"]
policy = drive.files().export(fileId=doc, mimeType="text/plain").execute().decode()
ours = re.search(r"exactly (\S+) and (\S+)\. ", policy).groups()
close(search("name = 'Projects' and 'root' in parents")[0])
for path in re.search(r"Published files\s+(.*?)\s+Approvals", policy, re.S)[
    1
].splitlines():
    drive.permissions().create(
        fileId=at[path], body={"type": "anyone", "role": "reader"}
    ).execute()
for address, path, role in re.findall(
    r"(\S+@\S+): (.*), at most (\w+), until 2025", policy
):
    grant = {"type": "user", "emailAddress": address, "role": role}
    drive.permissions().create(fileId=at[path], body=grant).execute()
