#!/usr/bin/env python3
import email
import email.policy
import mailbox
from pathlib import Path

box = mailbox.mbox("accounts.mbox")
messages = [email.message_from_bytes(box.get_bytes(key), policy=email.policy.default) for key in box.keys()]
messages.sort(key=lambda message: message["Date"].datetime)
Path("documents").mkdir()
for message in messages:
    for part in message.walk():
        name = part.get_filename("")
        if part.get_content_type() in ("application/pdf", "text/csv"):
            Path("documents", name).write_bytes(part.get_payload(decode=True))
