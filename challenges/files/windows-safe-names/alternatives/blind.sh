#!/usr/bin/env python3
import os, re

def clean(name):
    return re.sub(r'[<>:"\\|?*]', '_', name).rstrip('. ')

for folder, dirs, files in os.walk('docs', topdown=False):
    names = sorted(dirs + files, key=lambda n: (clean(n) != n, n))
    reserved = {clean(n).lower() for n in names}
    used = set()
    for name in names:
        new = clean(name)
        if new.lower() in used:
            stem, ext = os.path.splitext(new)
            n = 2
            while (new := f'{stem}-{n}{ext}').lower() in reserved | used:
                n += 1
        used.add(new.lower())
        if new != name:
            assert not os.path.lexists(f'{folder}/{new}')
            os.rename(f'{folder}/{name}', f'{folder}/{new}')
