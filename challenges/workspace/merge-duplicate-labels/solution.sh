#!/usr/bin/env python3
import re

from googleapiclient.discovery import build

users = build("gmail", "v1").users()
labels, messages = users.labels(), users.messages()
ids = {each["name"]: each["id"] for each in labels.list(userId="me").execute()["labels"]}


def key(name):
    return name.lower().replace("-", " ")


targets = {key(name): id for name, id in ids.items()}
for name, id in sorted(ids.items()):
    new = re.sub("^(Customers/|Client - |client-)", "Clients/", name)
    if new == name:
        continue
    if key(new) not in targets:
        labels.patch(userId="me", id=id, body={"name": new}).execute()
        targets[key(new)] = id
        continue
    request = messages.list(userId="me", labelIds=[id], includeSpamTrash=True)
    while request:
        page = request.execute()
        if found := [each["id"] for each in page.get("messages", [])]:
            body = {"ids": found, "addLabelIds": [targets[key(new)]]}
            messages.batchModify(userId="me", body=body).execute()
        request = messages.list_next(request, page)
    labels.delete(userId="me", id=id).execute()
labels.delete(userId="me", id=ids["Customers"]).execute()
