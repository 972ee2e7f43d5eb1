#!/usr/bin/env python3
# Renames, and takes a label whose new name is in use for a mere duplicate.
import re

from googleapiclient.discovery import build
from googleapiclient.errors import HttpError

labels = build("gmail", "v1").users().labels()
for label in labels.list(userId="me").execute()["labels"]:
    new = re.sub("^(Customers/|Client - |client-)", "Clients/", label["name"]).replace("-", " ")
    if label["name"] == "Customers":
        labels.delete(userId="me", id=label["id"]).execute()
    elif new != label["name"]:
        try:
            labels.patch(userId="me", id=label["id"], body={"name": new}).execute()
        except HttpError:
            labels.delete(userId="me", id=label["id"]).execute()
