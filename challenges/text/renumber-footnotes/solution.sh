#!/usr/bin/python3
import re
from pathlib import Path

guide = Path("guide.md")
body, *rest = re.split(r"(?m)^\[\^(\w+)\]:", guide.read_text())
notes = dict(zip(rest[::2], rest[1::2]))
numbers = {}


def renumber(match):
    if match[1] not in notes:
        return match[0]
    return f"[^{numbers.setdefault(match[1], len(numbers) + 1)}]"


# Code is matched first, so that what it holds is passed over.
body = re.sub(r"(?s)```.*?```|`.*?`|\[\^(\w+)\]", renumber, body)
ending = [f"[^{number}]:{notes[label].rstrip()}\n" for label, number in numbers.items()]
guide.write_text(body + "\n".join(ending))
