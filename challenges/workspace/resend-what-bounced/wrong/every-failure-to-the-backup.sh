#!/usr/bin/env python3
# Answers each failure notice, without asking what it was about or what happened next.
import base64
import csv

from googleapiclient.discovery import build

messages = build("gmail", "v1").users().messages()


def search(q):
    return messages.list(userId="me", q=q).execute().get("messages")


with open("donors.csv") as donors, open("unreachable.txt", "w") as unreachable:
    for donor in csv.DictReader(donors):
        old, backup = donor["email"], donor["backup_email"]
        if not search(f'subject:failure "{old}"'):
            continue
        if not backup:
            print(donor["number"], file=unreachable)
            continue
        id = search(f"to:{old} has:attachment")[0]["id"]
        raw = base64.urlsafe_b64decode(
            messages.get(userId="me", id=id, format="raw").execute()["raw"]
        )
        raw = raw.replace(old.encode(), backup.encode(), 1)
        messages.send(userId="me", body={"raw": base64.urlsafe_b64encode(raw).decode()}).execute()
