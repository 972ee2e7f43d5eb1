#!/usr/bin/env python3
from googleapiclient.discovery import build

files = build("drive", "v3").files()


def ids(q):
    return [
        f["id"] for f in files.list(q=q, orderBy="modifiedTime desc").execute()["files"]
    ]


clients = ids("name = 'Clients'")[0]
folder = ids(f"name = 'Harbour Lights' and '{clients}' in parents")[0]
files.update(fileId=folder, body={"trashed": False}).execute()
inside = " or ".join(f"'{id}' in parents" for id in ids(f"'{folder}' in parents"))
quote = ids(f"name = 'Quote.csv' and ({inside})")[0]
parent = files.get(fileId=quote, fields="parents").execute()["parents"][0]
files.update(
    fileId=quote, addParents=ids("name = 'Reopened'")[0], removeParents=parent
).execute()
