#!/usr/bin/env python3
# Reasons well, but never looks in the trash or spam.
import base64
import csv
import re

from googleapiclient.discovery import build

messages = build("gmail", "v1").users().messages()


def search(q):
    found = messages.list(userId="me", q=q).execute().get("messages", [])
    return [messages.get(userId="me", id=each["id"], format="raw").execute() for each in found]


def failed(address):
    return search(f'statement "not delivered to {address}"') or search(
        f'from:{address} "no longer read"'
    )


with open("donors.csv") as donors, open("unreachable.txt", "w") as unreachable:
    for donor in csv.DictReader(donors):
        letters = [
            base64.urlsafe_b64decode(m["raw"]).decode()
            for m in search(f"has:attachment {donor['number']}")
        ]
        if not all(failed(re.search(r"(?m)^To: (\S+)", letter)[1]) for letter in letters):
            continue
        known = [
            m["snippet"].split()[-1] for m in search(f'from:{donor["email"]} "my new address"')
        ]
        if usable := [
            each for each in [*known, donor["backup_email"]] if each and not failed(each)
        ]:
            raw = re.sub(r"(?m)^To: \S+", f"To: {usable[0]}", letters[-1]).encode()
            messages.send(
                userId="me", body={"raw": base64.urlsafe_b64encode(raw).decode()}
            ).execute()
        else:
            print(donor["number"], file=unreachable)
