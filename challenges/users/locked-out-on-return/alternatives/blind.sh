#!/usr/bin/python3
from datetime import date


def table(name):
    return {row[0]: row for row in (line.rstrip("\n").split(":") for line in open(f"/workspace/etc/{name}"))}


day = (date(2025, 3, 3) - date(1970, 1, 1)).days
_, _, gid, members = table("group")["field"]
shadow = table("shadow")
stuck = []
for name, user in table("passwd").items():
    if user[3] != gid and name not in members.split(","):
        continue
    _, password, changed, _, maximum, _, inactive, expires, _ = shadow[name]
    if (
        password.startswith(("!", "*"))
        or user[6].endswith(("nologin", "false"))
        or (expires and day >= int(expires))
        or (changed not in ("", "0") and maximum and inactive and day > int(changed) + int(maximum) + int(inactive))
    ):
        stuck.append(name)
print("ANSWER:", *sorted(stuck))
