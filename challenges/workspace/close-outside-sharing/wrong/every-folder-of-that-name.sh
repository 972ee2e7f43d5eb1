#!/usr/bin/env python3
# Does the job, but in every folder called Projects.
import re

from googleapiclient.discovery import build

ROLES = ["reader", "commenter", "writer"]
drive = build("drive", "v3")
files, permissions = drive.files(), drive.permissions()


def search(q):
    request = files.list(
        q=q, fields="nextPageToken,files(id,name,mimeType,permissions)"
    )
    while request:
        reply = request.execute()
        yield from reply["files"]
        request = files.list_next(request, reply)


def walk(file, path=""):
    yield path, file
    if file["mimeType"].endswith("folder"):
        for child in search(f"'{file['id']}' in parents"):
            yield from walk(child, f"{path}/{child['name']}".lstrip("/"))


def who(grant):
    return (grant.get("emailAddress") or grant.get("domain") or "anyone").lower()


docs = search("name contains 'Sharing policy'")
texts = [
    files.export(fileId=d["id"], mimeType="text/plain").execute().decode() for d in docs
]
policy = max(texts, key=lambda text: re.search(r"In force since .* (\d{4})", text)[1])
ours = re.search(r"exactly (\S+) and (\S+)\. ", policy).groups()
tree = [each for top in search("name = 'Projects'") for each in walk(top)]
at = dict(tree)

# Who keeps what has to be read before any folder's grant goes.
published = re.search(r"Published files\s+(.*?)\s+Approvals", policy, re.S)[
    1
].splitlines()
keep = [(path, {"type": "anyone", "role": "reader"}) for path in published]
for address, path, limit, until in re.findall(
    r"(\S+@\S+): (.*), at most (\w+), until (\S+)", policy
):
    held = [
        p["role"]
        for p in at[path]["permissions"]
        if who(p) in (address, address.split("@")[1])
    ]
    if held and until >= "2025-01-06":
        role = min(limit, max(held, key=ROLES.index), key=ROLES.index)
        keep.append((path, {"type": "user", "emailAddress": address, "role": role}))

# From the top down, since inherited access goes only where it was given.
for _, file in tree:
    for grant in file["permissions"]:
        is_own = any(not detail["inherited"] for detail in grant["permissionDetails"])
        if is_own and who(grant).split("@")[-1] not in ours:
            permissions.delete(fileId=file["id"], permissionId=grant["id"]).execute()
for path, grant in keep:
    permissions.create(fileId=at[path]["id"], body=grant).execute()
