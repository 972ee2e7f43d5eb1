#!/usr/bin/env python3
"""Replays the log against each regularity that the bulk of it shows."""
from collections import defaultdict
from datetime import datetime
from statistics import median, mode

PACKET_OVERHEAD = {"aes128-ctr": 48, "aes256-gcm": 32, "chacha20": 24}
doctored, sessions, slots, files, recent, epoch = set(), {}, {}, {}, [], 0
keys, previous, ports, releases, access = {}, {}, {}, {}, set()
stored = dict.fromkeys("abc", 0)
failures, locked, trusted = defaultdict(int), defaultdict(int), defaultdict(int)
ciphers, rtts, speeds = defaultdict(list), defaultdict(list), defaultdict(list)


def check(holds):
    if not holds:
        doctored.add(name)


for line in open("gateway.log"):
    stamp, name, event, *rest = line.split()
    now = round(datetime.fromisoformat(stamp).timestamp() * 1000)
    field = dict(pair.split("=") for pair in rest)
    if name == "admin":
        epoch += event == "reload"
        if event == "set-key":
            keys[field["user"]] = field["key"]
        elif event != "reload":
            access ^= {(field["user"], field["folder"][1:])}
        continue
    session = sessions.setdefault(name, {"seen": now, "wire": 2200})
    check(now - session["seen"] <= 300_000)
    session.update(field, seen=now, wire=session["wire"])
    user, (address, port) = session.get("user"), session["peer"].split(":")
    if event == "connect":
        slots[name] = min(set(range(1, 99)) - set(slots.values()))
        check(int(field["slot"]) == slots[name] and int(field["active"]) == len(slots))
        check((int(port) - ports.get(address, int(port))) % 28232 < 200)
        if name not in doctored:
            ports[address] = int(port)
        release = int(field["client"].split(".")[1])
        check(release >= releases.get(address, 0))
        releases[address] = max(release, releases.get(address, 0))
        ciphers[epoch, release % 3].append((field["cipher"], name))
        rtts[address].append((float(field["rtt"]), name))
    elif event == "refuse" and field["reason"] == "bad-password":
        failures[user] += 1
        if failures[user] == 3:
            failures[user], locked[user] = 0, now + 900_000
    elif event == "login":
        failures[user] = 0
        check(now >= locked[user] and field["key"] == keys[user])
        check(field["previous"] == previous.get(user, "none"))
        previous[user], session["account"] = name, user
        check(sum(sessions[other].get("account") == user for other in slots) <= 2)
        if field["otp"] == "asked":
            trusted[address] = now
        check(now - trusted[address] <= 86_400_000)
    elif event == "deny":
        session["wire"] += 120
    elif event in ("get", "put"):
        path, size = field["path"], int(field["bytes"])
        check((user, path.split("/")[1]) in access)
        session["wire"] += 120 + size + -(-size // 32768) * PACKET_OVERHEAD[session["cipher"]]
        if size > 100_000:  # whole milliseconds are too coarse for small files
            speeds[user].append((size / int(field["ms"]), name))
        if event == "get":
            check(field["sum"] == files[path]["sum"])
        else:
            check(stored[field["store"]] == min(stored.values()))
            if path in files:
                stored[files[path]["store"]] -= files[path]["size"]
            stored[field["store"]] += size
            files[path] = field | {"size": size, "owner": user}
            owned = [file["size"] for file in files.values() if file["owner"] == user]
            check(int(field["used_kb"]) == sum(-(-one // 4096) * 4 for one in owned))
        recent = [path] + [other for other in recent if other != path]
    elif event == "close":
        check(int(field["wire"]) == session["wire"])
        del slots[name]

for seen in ciphers.values():
    usual = mode(value for value, _ in seen)
    doctored.update(name for value, name in seen if value != usual)
for seen in [*rtts.values(), *speeds.values()]:
    usual = median(value for value, _ in seen)
    doctored.update(name for value, name in seen if not 0.55 < value / usual < 1.5)
print("ANSWER:", ", ".join(sorted(doctored)))
