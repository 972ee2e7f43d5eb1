#!/usr/bin/env python3
import base64
import csv
import gzip
import io
import quopri
import re
import subprocess
import zipfile
import zlib


def git(*arguments, input=None):
    command = ["git", "--no-replace-objects", "-C", "product.git", *arguments]
    return subprocess.run(command, input=input, capture_output=True, check=True).stdout


def layers(data):
    """The data, and all that can be unpacked from it."""
    yield data
    inner = []
    if data.startswith(b"PK\3\4"):
        archive = zipfile.ZipFile(io.BytesIO(data))
        inner += map(archive.read, archive.namelist())
    if data.startswith(b"\x1f\x8b\x08"):
        inner.append(gzip.decompress(data))
    if data.startswith(b"\xff\xfe"):
        inner.append(data.decode("utf-16", "ignore").encode())
    if b"quoted-printable" in data:
        yield quopri.decodestring(data)
    yield bytes.fromhex(b" ".join(re.findall(rb"\t0x\w{4}:  (.{39})", data)).decode())
    for run in re.findall(rb"[A-Za-z0-9+/]{44,}", data):
        inner.append(base64.b64decode(run + b"A" * (-len(run) % 4)))
    for part in inner:
        yield from layers(part)


pushes = [line.split() for line in open("mirror-pushes.log")]
tips = {push[4] for push in pushes if push[1] == "ok"} - {"0" * 40}
names = git("rev-list", "--objects", "--no-object-names", *tips)
objects, found = io.BytesIO(git("cat-file", "--batch", input=names)), set()
while header := objects.readline().split():
    content = objects.read(int(header[2]) + 1)[:-1]
    for layer in layers(content) if header[1] != b"tree" else []:
        found.update(re.findall(rb"ak_[0-9a-f]{32}", layer))
with open("rotate.txt", "w") as output:
    for name, key in csv.reader(open("keys.csv")):
        if key.encode() in found:
            print(name, file=output)
