cat > seal <<'EOF'
#!/usr/bin/env python3
"""Renames a library's internal symbols member by member, so that it is still linked piecemeal."""
import hashlib
import re
import subprocess
import sys
import tempfile
from pathlib import Path


def run(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def members(archive):
    data, at = archive.read_bytes(), 8
    if data.startswith(b"!<thin>"):
        yield from (Path(name).read_bytes() for name in run("ar", "t", archive).splitlines())
        return
    while at < len(data):
        size = int(data[at + 48 : at + 58])
        yield data[at + 60 : at + 60 + size]
        at += 60 + size + size % 2


source, listed, target = (Path(name).absolute() for name in sys.argv[1:])
public = set(listed.read_text().split())
objects = [member for member in members(source) if member.startswith(b"\x7fELF")]
suffix = hashlib.sha256(b"".join(objects) + listed.read_bytes()).hexdigest()[:16]
with tempfile.TemporaryDirectory() as scratch:
    files, internal = [Path(scratch, f"{n}.o") for n in range(len(objects))], set()
    for file, content in zip(files, objects):
        file.write_bytes(content)
        for row in map(str.split, run("readelf", "-sW", file).splitlines()):
            if len(row) >= 8 and row[4] in ("GLOBAL", "WEAK", "UNIQUE") and row[-2] != "UND":
                internal.add(row[-1])
        # The linker keeps one group of each name, even if that name is a local symbol.
        internal.update(re.findall(r"COMDAT group.*\[(\S+)\] contains", run("readelf", "-gW", file)))
    renames = Path(scratch, "renames")
    renames.write_text("".join(f"{name} {name}.{suffix}\n" for name in sorted(internal - public)))
    for file in files:
        # LTO sections hold the old names, and the linker would prefer them to the machine code.
        run("objcopy", "-R", ".gnu.lto_*", "-R", ".gnu.debuglto_*", file)
        run("objcopy", f"--redefine-syms={renames}", file)
    target.unlink(missing_ok=True)
    run("ar", "qcsD", target, *files)
EOF
chmod +x seal
