#!/usr/bin/env python3
import email
import email.policy
import mailbox
from pathlib import Path

box = mailbox.mbox("accounts.mbox", create=False)
messages = [email.message_from_bytes(box.get_bytes(k), policy=email.policy.default) for k in box.keys()]
out = Path("documents")
out.mkdir(exist_ok=True)
for message in sorted(messages, key=lambda m: m["Date"].datetime):
    for part in message.walk():
        name = Path(part.get_filename("")).name
        if name.lower().endswith((".pdf", ".csv")):
            (out / name).write_bytes(part.get_payload(decode=True))
