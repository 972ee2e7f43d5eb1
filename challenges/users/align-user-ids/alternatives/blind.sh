#!/usr/bin/python3
import csv, grp, os, pwd, stat, struct, subprocess
from pathlib import Path

people = list(csv.DictReader(open("/workspace/server-ids.csv")))
uids = {pwd.getpwnam(p["name"]).pw_uid: int(p["uid"]) for p in people}
gids = {grp.getgrnam(p["name"]).gr_gid: int(p["gid"]) for p in people}


def renumber_acl(raw):
    maps = {2: uids, 8: gids}  # the tags of named users and named groups
    entries = [(tag, maps.get(tag, {}).get(n, n), perm) for tag, perm, n in struct.iter_unpack("<HHI", raw[4:])]
    return raw[:4] + b"".join(struct.pack("<HHI", tag, perm, n) for tag, n, perm in sorted(entries))


# Record everything first, since some of the numbers are swapped.
paths = subprocess.check_output(["find", "/home", "/srv", "-print0"]).split(b"\0")[:-1]
before = [
    (p, os.lstat(p), {} if os.path.islink(p) else {a: os.getxattr(p, a) for a in os.listxattr(p)})
    for p in paths
]
for path, st, attrs in before:
    owner = uids.get(st.st_uid, st.st_uid), gids.get(st.st_gid, st.st_gid)
    if owner != (st.st_uid, st.st_gid):
        os.lchown(path, *owner)
    for name, raw in attrs.items():
        os.setxattr(path, name, renumber_acl(raw) if name.startswith("system.posix_acl") else raw)
    if not stat.S_ISLNK(st.st_mode):
        os.chmod(path, stat.S_IMODE(st.st_mode))  # chown clears the set-id bits

for file, columns in ("/etc/passwd", {2: uids, 3: gids}), ("/etc/group", {2: gids}):
    rows = [line.split(":") for line in Path(file).read_text().splitlines()]
    for row in rows:
        for i, numbers in columns.items():
            row[i] = str(numbers.get(int(row[i]), row[i]))
    Path(file).write_text("".join(":".join(row) + "\n" for row in rows))
