#!/usr/bin/env python3
import gzip, re
from pathlib import Path
from urllib.parse import unquote

EMAIL = re.compile(r'(?:[\w.+-]|%2B)+(?:@|%40)(?:[a-z0-9-]+\.)+[a-z]{2,}', re.I)
IPV4 = re.compile(r'(?<![\d.])\d{1,3}(?:\.\d{1,3}){3}(?!\.?\d)')
users, ips = {}, {}

def user(m):
    if re.search(r'@\dx\.(png|jpe?g|gif|webp|svg)$', m[0]):  # an image such as chart@2x.png
        return m[0]
    return f'user-{users.setdefault(unquote(m[0]).lower(), len(users) + 1)}'

def ip(m):
    if m[0].startswith(('10.', '127.')) or max(map(int, m[0].split('.'))) > 255:
        return m[0]
    return f'ip-{ips.setdefault(m[0], len(ips) + 1)}'

Path('bundle').mkdir(exist_ok=True)
for path in sorted(Path('logs').iterdir()):
    opener = gzip.open if path.suffix == '.gz' else open
    with opener(path, 'rt', newline='') as src, opener(f'bundle/{path.name}', 'wt', newline='') as out:
        out.write(IPV4.sub(ip, EMAIL.sub(user, src.read())))
