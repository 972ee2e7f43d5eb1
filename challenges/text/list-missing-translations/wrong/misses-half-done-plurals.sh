#!/usr/bin/python3
import json
import re
from pathlib import Path

with open("todo.txt", "w") as todo:
    for entry in Path("de.po").read_text().split("\n\n"):
        joined = entry.replace('"\n"', "")
        fields = {key: json.loads(text) for key, text in re.findall(r'(?m)^(msg\S+) (".*")$', joined)}
        translations = [text for key, text in fields.items() if key.startswith("msgstr")]
        fuzzy = re.search(r"(?m)^#,.*\bfuzzy\b", entry)
        if fields.get("msgid") and (fuzzy or not any(translations)):
            print(fields["msgid"], file=todo)
