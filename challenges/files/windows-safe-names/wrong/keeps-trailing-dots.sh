#!/usr/bin/python3
import os
import re
from itertools import count


def clean(name):
    return re.sub(r'[<>:"\\|?*]', "_", name).rstrip(" ")


for folder, folders, files in os.walk("docs", topdown=False):
    names = sorted(folders + files, key=lambda name: (clean(name) != name, name))
    reserved = {clean(name).lower() for name in names}
    given = set()
    for name in names:
        new = clean(name)
        if new.lower() in given:
            stem, extension = os.path.splitext(new)
            numbered = (f"{stem}-{number}{extension}" for number in count(2))
            new = next(free for free in numbered if free.lower() not in given | reserved)
        given.add(new.lower())
        os.rename(f"{folder}/{name}", f"{folder}/{new}")
