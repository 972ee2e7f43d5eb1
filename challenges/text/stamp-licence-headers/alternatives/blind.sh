#!/usr/bin/env python3
import re
from pathlib import Path

header = Path('HEADER.txt').read_bytes().splitlines()
owner = header[0].split(b'YEAR ')[1]
old_notice = re.compile(rb'(?:#|//) Copyright \(c\) (\d{4}) ' + re.escape(owner) + rb'\.? All rights reserved')

for path in Path('project').rglob('*'):
    if path.is_symlink() or not path.is_file():
        continue
    data = path.read_bytes()
    if path.suffix == '.js' or re.match(rb'#!.*\bnode', data):
        marker = b'// '
    elif path.suffix in ('.py', '.sh') or re.match(rb'#!.*(python|sh\b)', data):
        marker = b'# '
    else:
        continue
    year, lines = b'2024', []
    for line in data.splitlines(keepends=True):
        if match := old_notice.match(line):
            year = match[1]
        else:
            lines.append(line)
    if any(re.match(rb'(#|//) *Copyright', line) for line in lines):
        continue  # someone else's, or stamped already
    at = int(data.startswith(b'#!'))
    if lines[at:] and re.match(rb'#.*coding[:=]', lines[at]):
        at += 1
    eol = b'\r\n' if b'\r\n' in data else b'\n'
    lines[at:at] = [marker + line.replace(b'YEAR', year) + eol for line in header]
    path.write_bytes(b''.join(lines))
