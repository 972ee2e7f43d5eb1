#!/usr/bin/env python3
import gzip
import hashlib
import io
import re
import tarfile
from pathlib import Path

archive, sums = Path("dist/appliance.tar.gz"), Path("dist/SHA256SUMS")
secret = Path("leaked.env").read_bytes()
raw = gzip.decompress(archive.read_bytes())
tar = tarfile.open(fileobj=io.BytesIO(raw))
members = tar.getmembers()
ends = [m.offset for m in members[1:]] + [tar.offset]

# Copy the blocks of the other entries untouched. A hard link to a copy is a copy too.
out = b""
for member, end in zip(members, ends):
    if (member.isfile() or member.islnk()) and tar.extractfile(member).read() == secret:
        print("removed", member.name)
    else:
        out += raw[member.offset:end]
out += bytes(1024)
out += bytes(-len(out) % tarfile.RECORDSIZE)
archive.write_bytes(gzip.compress(out))

digest = hashlib.sha256(archive.read_bytes()).hexdigest()
sums.write_text(re.sub(r"(?m)^\w{64}(?= [ *]appliance\.tar\.gz$)", digest, sums.read_text()))
