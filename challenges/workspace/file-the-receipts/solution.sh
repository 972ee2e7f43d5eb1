#!/usr/bin/env python3
from email.utils import parseaddr

from googleapiclient.discovery import build

users = build("gmail", "v1").users()
messages = users.messages()
labels = {each["name"]: each["id"] for each in users.labels().list(userId="me").execute()["labels"]}

receipts = []
request = messages.list(userId="me", q='from:larkspur.example "total paid"')
while request:
    page = request.execute()
    for each in page.get("messages", []):
        head = messages.get(userId="me", id=each["id"], format="metadata", metadataHeaders="From")
        sender = head.execute()["payload"]["headers"][0]["value"]
        # The search also finds domains that merely contain the shop's.
        if parseaddr(sender)[1].endswith("@larkspur.example"):
            receipts.append(each["id"])
    request = messages.list_next(request, page)

change = {"addLabelIds": [labels["Receipts/Larkspur"]], "removeLabelIds": ["INBOX"]}
messages.batchModify(userId="me", body={"ids": receipts, **change}).execute()
