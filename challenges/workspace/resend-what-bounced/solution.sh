#!/usr/bin/env python3
import base64
import csv
import email.policy
import re

from googleapiclient.discovery import build

messages = build("gmail", "v1").users().messages()
mails = []
request = messages.list(userId="me", includeSpamTrash=True)
while request:
    page = request.execute()
    for each in page["messages"]:
        raw = messages.get(userId="me", id=each["id"], format="raw").execute()["raw"]
        mail = email.message_from_bytes(base64.urlsafe_b64decode(raw), policy=email.policy.default)
        mails.insert(0, (mail, mail.get_body().get_content()))
    request = messages.list_next(request, page)

letters = {
    m["Message-ID"]: (m, text) for m, text in mails if m["Subject"] == "Your giving statement"
}
dead, moved = set(), {}
for mail, text in mails:
    sender = mail["From"].addresses[0].addr_spec
    if new := re.search(r"My new address is (\S+)", text):
        moved[sender] = new[1]
    if mail["In-Reply-To"] in letters:
        dead.update(re.findall(r"was not delivered to (\S+)", text))
        if "no longer read" in text:
            dead.add(sender)

with open("donors.csv") as donors, open("unreachable.txt", "w") as unreachable:
    for donor in csv.DictReader(donors):
        own = [m for m, text in letters.values() if donor["number"] in text and m.is_multipart()]
        if any(letter["To"] not in dead for letter in own):
            continue
        known = (moved.get(donor["email"]), donor["backup_email"])
        if usable := [address for address in known if address and address not in dead]:
            letter = own[0]
            del letter["Message-ID"], letter["Date"], letter["Cc"]
            letter.replace_header("To", usable[0])
            raw = base64.urlsafe_b64encode(letter.as_bytes()).decode()
            messages.send(userId="me", body={"raw": raw}).execute()
        else:
            print(donor["number"], file=unreachable)
