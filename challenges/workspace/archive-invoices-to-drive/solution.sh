#!/usr/bin/env python3
import base64
import email.policy
import re
from datetime import datetime

from googleapiclient.discovery import build
from googleapiclient.http import MediaInMemoryUpload

messages = build("gmail", "v1").users().messages()
files = build("drive", "v3").files()


def everything(resource, key, **query):
    request = resource.list(**query)
    while request:
        page = request.execute()
        yield from page.get(key, [])
        request = resource.list_next(request, page)


def children(folder):
    found = everything(files, "files", q=f"'{folder}' in parents and not trashed")
    return {each["name"]: each["id"] for each in found}


versions, cancelled = {}, set()
for each in everything(messages, "messages", userId="me", q="has:attachment -from:me"):
    raw = base64.urlsafe_b64decode(
        messages.get(userId="me", id=each["id"], format="raw").execute()["raw"]
    )
    for part in email.message_from_bytes(raw, policy=email.policy.default).iter_attachments():
        content = part.get_content()
        text = content.decode("latin-1")
        if "(INVOICE)" not in text:
            continue
        says = dict(re.findall(r"\((From|Number|Date|Revision|Replaces invoice):? ([^,)]+)", text))
        name = f"{datetime.strptime(says['Date'], '%d %B %Y'):%Y-%m-%d}_{says['Number']}.pdf"
        version = int(says.get("Revision", 1)), name, content
        versions.setdefault((says["From"], says["Number"]), set()).add(version)
        cancelled.add((says["From"], says.get("Replaces invoice")))

archive = children(children("root")["Accounts"])["Invoices"]
folders = children(archive)
for (supplier, number), known in sorted(versions.items()):
    if supplier not in folders:
        body = {
            "name": supplier,
            "parents": [archive],
            "mimeType": "application/vnd.google-apps.folder",
        }
        folders[supplier] = files.create(body=body).execute()["id"]
    _, name, content = max(known)
    is_valid, is_filed = (supplier, number) not in cancelled, False
    for filed, id in children(folders[supplier]).items():
        if filed.endswith(f"_{number}.pdf"):
            if is_valid and files.get_media(fileId=id).execute() == content:
                is_filed = True
            else:
                files.update(fileId=id, body={"trashed": True}).execute()
    if is_valid and not is_filed:
        body = {"name": name, "parents": [folders[supplier]]}
        files.create(
            body=body, media_body=MediaInMemoryUpload(content, "application/pdf")
        ).execute()
