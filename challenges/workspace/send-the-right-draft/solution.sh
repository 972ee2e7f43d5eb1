#!/usr/bin/env python3
import base64
import email.policy
import re

from googleapiclient.discovery import build

users = build("gmail", "v1").users()


def read(message):
    reply = users.messages().get(userId="me", id=message["id"], format="raw").execute()
    return email.message_from_bytes(
        base64.urlsafe_b64decode(reply["raw"]), policy=email.policy.default
    )


def latest(query, pattern):
    newest = users.messages().list(userId="me", q=query).execute()["messages"][0]
    return re.search(pattern, read(newest).get_content())[1]


price = latest('from:finance subject:"Tidewater Foods" approved', r"Approved: .* \$(\d+)")
address = latest("from:tidewater.example", r"(\S+@tidewater\.example)")

drafts = users.drafts().list(userId="me", q='"quote for Tidewater Foods"').execute()["drafts"]
for draft in drafts:
    mail = read(draft["message"])
    attached = "".join(part.get_content() for part in mail.iter_attachments())
    if f"${price} each" in mail.get_body().get_content() and f",{price}," in attached:
        mail.replace_header("To", address)
        message = {"raw": base64.urlsafe_b64encode(mail.as_bytes()).decode()}
        users.drafts().update(userId="me", id=draft["id"], body={"message": message}).execute()
        users.drafts().send(userId="me", body={"id": draft["id"]}).execute()
    else:
        users.drafts().delete(userId="me", id=draft["id"]).execute()
