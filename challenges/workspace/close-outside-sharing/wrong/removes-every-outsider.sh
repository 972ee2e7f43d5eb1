#!/usr/bin/env python3
# Closes everything, and so locks the approved partners out.
import re

from googleapiclient.discovery import build

drive = build("drive", "v3")


def search(q):
    return (
        drive.files()
        .list(q=q, pageSize=1000, fields="files(id,permissions)")
        .execute()["files"]
    )


def close(file):
    for grant in file["permissions"]:
        if (
            grant.get("emailAddress", grant.get("domain", "")).lower().split("@")[-1]
            not in ours
        ):
            drive.permissions().delete(
                fileId=file["id"], permissionId=grant["id"]
            ).execute()
    for child in search(f"'{file['id']}' in parents"):
        close(child)


doc = search("name = 'Sharing policy'")[0]["id"]
policy = drive.files().export(fileId=doc, mimeType="text/plain").execute().decode()
ours = re.search(r"exactly (\S+) and (\S+)\. ", policy).groups()
close(search("name = 'Projects' and 'root' in parents")[0])
