#!/usr/bin/env python3
# Finds the host anywhere in the address.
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
            style = run.pop("textRun")["textStyle"]
            if "wiki.example.com" in (url := style.get("link", {}).get("url", "")):
                space, rest = re.search("/display/([^/]+)/(.*)", url).groups()
                style["link"]["url"] = f"https://kb.example.org/{space.lower()}/{rest}"
                change = {"range": run, "textStyle": style, "fields": "*"}
                docs.batchUpdate(
                    documentId=id, body={"requests": [{"updateTextStyle": change}]}
                ).execute()
