#!/usr/bin/env python3
# Also edits the documents outside the folder.
import re

from googleapiclient.discovery import build

files, docs = build("drive", "v3").files(), build("docs", "v1").documents()
for file in files.list(q="mimeType = 'application/vnd.google-apps.document'").execute()["files"]:
    for block in docs.get(documentId=file["id"]).execute()["body"]["content"][1:]:
        for run in block["paragraph"]["elements"]:
            style = run.pop("textRun")["textStyle"]
            url = style.get("link", {}).get("url", "")
            if old := re.match(r"https?://wiki\.example\.com/display/([^/]+)/(.*)", url):
                style["link"]["url"] = f"https://kb.example.org/{old[1].lower()}/{old[2]}"
                change = {"updateTextStyle": {"range": run, "textStyle": style, "fields": "*"}}
                docs.batchUpdate(documentId=file["id"], body={"requests": [change]}).execute()
