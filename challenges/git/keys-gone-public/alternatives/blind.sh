#!/usr/bin/env python3
"""Search every object that reached the mirror, unwrapping encodings as deep as they go."""
import base64, csv, gzip, io, quopri, re, subprocess, zipfile, zlib

def git(*args, **kw):
    # Replacement refs only change the local view; a push sends the real objects.
    return subprocess.check_output(['git', '--no-replace-objects', '-C', 'product.git', *args], **kw)

def unwrap(b):
    if b.startswith(b'PK\3\4'):
        z = zipfile.ZipFile(io.BytesIO(b))
        for n in z.namelist():
            yield 'zip', z.read(n)
        return
    if b.startswith(b'\x1f\x8b\x08'):
        yield 'gzip', gzip.decompress(b)
        return
    if b'\0' in b:
        yield 'utf16', b.replace(b'\0', b'')
    if b'quoted-printable' in b:
        yield 'qp', quopri.decodestring(b)
    dump = re.findall(rb'0x[0-9a-f]{4}:  ((?:[0-9a-f]{2,4} )+)', b)
    if dump:
        yield 'hexdump', bytes.fromhex(b''.join(dump).decode())
    for body in re.findall(rb'^literal \d+\n((?:.+\n)+)', b, re.M):
        yield 'patch', zlib.decompress(b''.join(base64.b85decode(l[1:]) for l in body.split()))
    for s in re.findall(rb'[A-Za-z0-9+/]{44,}', b):
        if len(s) % 4 != 1:
            yield 'base64', base64.b64decode(s + b'==')

def layers(b, how=()):
    yield how, b
    if len(how) < 8:
        for kind, inner in unwrap(b):
            if inner != b:
                yield from layers(inner, how + (kind,))

keys = {r['key'][3:].encode(): r['name'] for r in csv.DictReader(open('keys.csv'))}
pushes = [l.split() for l in open('mirror-pushes.log') if not l.startswith('#')]
tips = [p[4] for p in pushes if p[1] == 'ok' and p[4].strip('0')]
ids = git('rev-list', '--objects', '--no-object-names', *tips)
stream = io.BytesIO(git('cat-file', '--batch', input=ids))
found = {}
while head := stream.readline().split():
    body = stream.read(int(head[2]) + 1)[:-1]
    for how, data in layers(body):
        for key, name in keys.items():
            if key in data.lower():
                found.setdefault(name, (head[1].decode(), *how))
with open('rotate.txt', 'w') as out:
    for name in sorted(found):
        print(name, file=out)
        print(name, *found[name])
