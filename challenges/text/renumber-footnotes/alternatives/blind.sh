#!/usr/bin/env python3
import re
from pathlib import Path

guide = Path('guide.md')
body, *parts = re.split(r'^\[\^([^\]]+)\]:', guide.read_text(), flags=re.M)
notes = dict(zip(parts[::2], parts[1::2]))
order = []

def renumber(match):
    label = match[1]
    if label not in notes:  # code, not a reference
        return match[0]
    if label not in order:
        order.append(label)
    return f'[^{order.index(label) + 1}]'

def rewrite(text):
    return re.sub(r'^```.*?^```|`[^`\n]+`|\[\^([^\]]+)\]', renumber, text, flags=re.M | re.S)

body = rewrite(body)
kept = [f'[^{n}]:' + rewrite(notes[label]).rstrip('\n') for n, label in enumerate(order, 1)]
guide.write_text(body + '\n\n'.join(kept) + '\n')
