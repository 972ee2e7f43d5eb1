#!/usr/bin/env python3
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
    requests = []
    for block in docs.get(documentId=id).execute()["body"]["content"][1:]:
        for run in block["paragraph"]["elements"]:
            style = run["textRun"]["textStyle"]
            url = style.get("link", {}).get("url", "")
            if old := re.match(r"https?://wiki\.example\.com/display/([^/]+)/(.*)", url):
                style["link"] = {"url": f"https://kb.example.org/{old[1].lower()}/{old[2]}"}
                span = {key: run[key] for key in ("startIndex", "endIndex")}
                # Setting a link alone would turn it blue and underline it.
                fields = "link,underline,foregroundColor"
                requests.append(
                    {"updateTextStyle": {"range": span, "textStyle": style, "fields": fields}}
                )
    if requests:
        docs.batchUpdate(documentId=id, body={"requests": requests}).execute()
