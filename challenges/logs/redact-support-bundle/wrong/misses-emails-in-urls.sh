#!/usr/bin/python3
import gzip
import re
from pathlib import Path
from urllib.parse import unquote

EMAIL = r"[\w.+%-]+@(?:[A-Za-z][\w-]*\.)+[A-Za-z]+"
ADDRESS = r"\b(?!10\.|127\.)(?:\d{1,3}\.){3}\d{1,3}\b"
numbers = {}


def pseudonym(kind, match):
    identity = unquote(match[0]).lower()
    return f"{kind}-{numbers.setdefault(identity, len(numbers) + 1)}"


Path("bundle").mkdir()
for path in sorted(Path("logs").iterdir()):
    opener = gzip.open if path.suffix == ".gz" else open
    with opener(path, "rt") as original, opener(f"bundle/{path.name}", "wt") as copy:
        text = re.sub(EMAIL, lambda match: pseudonym("user", match), original.read())
        copy.write(re.sub(ADDRESS, lambda match: pseudonym("ip", match), text))
