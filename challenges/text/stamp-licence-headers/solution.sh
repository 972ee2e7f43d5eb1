#!/usr/bin/python3
import re
from pathlib import Path

header = Path("HEADER.txt").read_text().splitlines()
us = header[0].removeprefix("Copyright YEAR ")

for path in filter(Path.is_file, Path("project").rglob("*")):
    # Latin-1 gives every byte back as it was.
    text = path.read_bytes().decode("latin-1")
    if path.suffix not in (".py", ".sh", ".js") and not text.startswith("#!"):
        continue
    top, rest = re.match(r"((?:#!.*\n)?(?:#.*coding[:=].*\n)?)((?s:.*))", text).groups()
    year = "2024"
    if notice := re.match(r"(?:#|//) Copyright .*?(\d{4}).*\n", rest):
        if us not in notice[0] or "All rights reserved" not in notice[0]:
            continue
        year, rest = notice[1], rest[notice.end():]
    marker = "//" if path.suffix == ".js" else "#"
    ending = "\r\n" if "\r\n" in text else "\n"
    stamp = "".join(f"{marker} {line.replace('YEAR', year)}{ending}" for line in header)
    path.write_bytes((top + stamp + rest).encode("latin-1"))
