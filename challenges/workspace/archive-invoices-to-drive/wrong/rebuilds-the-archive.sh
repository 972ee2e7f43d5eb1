#!/usr/bin/env python3
# Rebuilds the archive from the mail, and loses the invoice that came on paper.
import base64
import re
from datetime import datetime

from googleapiclient.discovery import build
from googleapiclient.http import MediaInMemoryUpload

messages = build("gmail", "v1").users().messages()
files = build("drive", "v3").files()


def find(parent, name=""):
    found = files.list(q=f"'{parent}' in parents and not trashed").execute()["files"]
    return [each["id"] for each in found if name in each["name"]]


archive = find(find("root", "Accounts")[0], "Invoices")[0]
invoices = []
for each in messages.list(userId="me", q="has:attachment -from:me").execute()["messages"][::-1]:
    for part in messages.get(userId="me", id=each["id"]).execute()["payload"]["parts"][1:]:
        request = messages.attachments().get(
            userId="me", messageId=each["id"], id=part["body"]["attachmentId"]
        )
        text = base64.urlsafe_b64decode(request.execute()["data"]).decode("latin-1")
        if "(INVOICE)" in text:
            invoices.append(text)
invoices.sort(key=lambda text: re.findall(r"Revision \d|Replaces", text))
for folder in find(archive):
    for id in find(folder):
        files.update(fileId=id, body={"trashed": True}).execute()

for text in invoices:
    supplier, number, date = re.findall(r"\((?:From|Number|Date): (.*)\)", text)
    body = {
        "name": supplier,
        "parents": [archive],
        "mimeType": "application/vnd.google-apps.folder",
    }
    [folder] = find(archive, supplier) or [files.create(body=body).execute()["id"]]
    name = f"{datetime.strptime(date, '%d %B %Y'):%Y-%m-%d}_{number}.pdf"
    media = MediaInMemoryUpload(text.encode("latin-1"), "application/pdf")
    for replaced in re.findall(r"Replaces invoice ([\w-]+)", text):
        for id in find(folder, replaced):
            files.delete(fileId=id).execute()
    if filed := find(folder, number):
        files.update(fileId=filed[0], body={"name": name}, media_body=media).execute()
    else:
        files.create(body={"name": name, "parents": [folder]}, media_body=media).execute()
