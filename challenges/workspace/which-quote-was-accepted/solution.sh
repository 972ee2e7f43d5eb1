#!/usr/bin/env python3
import base64
import email.policy
import re

from googleapiclient.discovery import build

users = build("gmail", "v1").users()
(thread,) = users.threads().list(userId="me", q='subject:cabling "go with"').execute()["threads"]
for each in users.threads().get(userId="me", id=thread["id"]).execute()["messages"]:
    raw = users.messages().get(userId="me", id=each["id"], format="raw").execute()["raw"]
    mail = email.message_from_bytes(base64.urlsafe_b64decode(raw), policy=email.policy.default)
    text = " ".join(mail.get_body().get_content().split())
    if attached := [part.get_content() for part in mail.iter_attachments()]:
        quotes = attached
    if "go with" in text:
        (agreed,) = (quote for quote in quotes if ("Weekend" in quote) == ("weekend" in text))
print("ANSWER:", re.search(r"Total +GBP +(\S+)", agreed)[1].replace(",", ""))
