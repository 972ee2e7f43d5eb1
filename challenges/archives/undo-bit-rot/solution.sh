#!/usr/bin/env python3
# A row is damaged if it changed although its file was not written, or is only ever added to.
import tarfile
from pathlib import Path

repairs, last_week = {}, {}
for backup in sorted(Path("backups").iterdir()):
    with tarfile.open(backup) as archive:
        files = {m.name: (m.mtime, archive.extractfile(m).readlines()) for m in archive}
    this_week = {}
    for path, (mtime, rows) in files.items():
        identity = path.split("/")[0], rows[1]  # the first sample survives a move
        this_week[identity] = mtime, rows
        if identity in last_week:
            old_mtime, old_rows = last_week[identity]
            if mtime == old_mtime or path.startswith("raw/"):
                repairs.update({new: old for old, new in zip(old_rows, rows) if new != old})
    last_week = this_week

# Damaged rows were carried along by later edits, copies and excerpts.
for path, (_, rows) in files.items():
    target = Path("restored", path)
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_bytes(b"".join(repairs.get(row, row) for row in rows))
