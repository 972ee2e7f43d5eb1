cat > compact <<'PROGRAM'
#!/usr/bin/env python3
"""Plays the restore on a model of the file system, and writes that out folder by folder."""
import sys
import tarfile

source = tarfile.open(sys.argv[1], "r:", encoding="utf-8")
# By path. Hard links share one member, and folders that have no member are absent.
nodes = {}


def locate(name, at=(), follow_last=False):
    parts = [part for part in name.split("/") if part not in ("", ".")]
    for number, part in enumerate(parts, 1):
        node = nodes.get((*at, part))
        if node and node.issym() and (follow_last or number < len(parts)):
            at = locate(node.linkname, at, True)
        else:
            at = (*at, part)
    return at


for member in source:
    if member.type != b"V":
        nodes[locate(member.name)] = nodes[locate(member.linkname)] if member.islnk() else member

stored = {}
with open(sys.argv[2], "wb") as out:
    for path, member in sorted(nodes.items()):
        new, data = tarfile.TarInfo("/".join(path) or "."), b""
        for field in ("type", "mode", "uid", "gid", "uname", "gname", "linkname", "devmajor", "devminor"):
            setattr(new, field, getattr(member, field))
        # The text keeps the nanoseconds that a float would lose.
        new.pax_headers = {"mtime": member.pax_headers.get("mtime", str(member.mtime))}
        if member in stored:
            new.type, new.linkname = tarfile.LNKTYPE, stored[member]
        stored.setdefault(member, new.name)
        if new.isreg():
            new.type, file = tarfile.REGTYPE, source.extractfile(member)
            if member.sparse is None:
                data = file.read()
            else:
                spans = [span for span in member.sparse if span[1]] + [(member.size, 0)]
                data = (f"{len(spans)}\n" + "".join(f"{at}\n{size}\n" for at, size in spans)).encode()
                data += bytes(-len(data) % 512)
                for at, size in spans:
                    file.seek(at)
                    data += file.read(size)
                values = {"major": "1", "minor": "0", "name": new.name, "realsize": str(member.size)}
                new.pax_headers |= {f"GNU.sparse.{key}": value for key, value in values.items()}
                new.name = "GNUSparseFile.0/data"
        new.size = len(data)
        out.write(new.tobuf(tarfile.PAX_FORMAT, "utf-8") + data + bytes(-len(data) % 512))
    out.write(bytes(1024))
PROGRAM
chmod +x compact
