#!/usr/bin/env python3
# Red links turn blue, and plain ones gain a line.
import re

from googleapiclient.discovery import build

files, docs = build("drive", "v3").files(), build("docs", "v1").documents()


def documents(query):
    request = files.list(q=f"{query} and not trashed")
    while request:
        page = request.execute()
        for file in page["files"]:
            if file["mimeType"].endswith(".folder"):
                yield from documents(f"'{file['id']}' in parents")
            elif file["mimeType"].endswith(".document"):
                yield file["id"]
        request = files.list_next(request, page)


for id in documents("name = 'Handbook'"):
    for block in docs.get(documentId=id).execute()["body"]["content"][1:]:
        for run in block["paragraph"]["elements"]:
            url = run.pop("textRun")["textStyle"].get("link", {}).get("url", "")
            if old := re.match(r"https?://wiki\.example\.com/display/([^/]+)/(.*)", url):
                link = {"url": f"https://kb.example.org/{old[1].lower()}/{old[2]}"}
                change = {"range": run, "textStyle": {"link": link}, "fields": "link"}
                docs.batchUpdate(
                    documentId=id, body={"requests": [{"updateTextStyle": change}]}
                ).execute()
