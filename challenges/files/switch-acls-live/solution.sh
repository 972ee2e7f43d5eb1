#!/usr/bin/env python3
import os
import subprocess
from functools import cache
from itertools import combinations, product


def needs(path, bit):
    return [(node, 1) for node in path[:-1]] + [(path[-1], bit)]


def hazards_and_kept(paths, old, new, users):
    """What could leak on the way, and the bits that each node must grant throughout."""
    hazards, kept = [], {node: dict.fromkeys(users, 0) for node in old}
    for path, user, bit in product(paths, users, (4, 2, 1)):
        gates = needs(path, bit)
        opens = frozenset(node for node, need in gates if not old[node][user] & need)
        closes = frozenset(node for node, need in gates if not new[node][user] & need)
        if not opens and not closes:
            kept[path[-1]][user] |= bit
        elif opens and closes and not opens & closes:
            hazards.append((opens, closes, user, gates))
    return hazards, kept


@cache
def safe_order(hazards):
    """An order in which, for each hazard, a gate closes before the last one opens."""
    if not hazards:
        return ()
    blocked = {node for opens, _ in hazards if len(opens) == 1 for node in opens}
    opening = {node for opens, _ in hazards for node in opens}
    ready = {node for _, closes in hazards for node in closes} - blocked
    for node in sorted(ready - opening)[:1] or sorted(ready):
        left = frozenset((opens - {node}, closes) for opens, closes in hazards if node not in closes)
        rest = safe_order(left)
        if rest is not None:
            return (node, *rest)
    return None


def shortest_plan(paths, old, new, users):
    """A node that is set twice does best to shrink to what is kept first, and to be set last."""
    hazards, kept = hazards_and_kept(paths, old, new, users)
    covered = {
        (opens, closes, frozenset(node for node, need in gates if not kept[node][user] & need))
        for opens, closes, user, gates in hazards
    }
    changed = [node for node in sorted(old) if old[node] != new[node]]
    useful = sorted({node for _, _, covers in covered for node in covers})
    for extra in range(2 * len(useful) + 1):
        for size in range((extra + 1) // 2, extra + 1):
            for twice in combinations(useful, size):
                if size + sum(node not in changed for node in twice) != extra:
                    continue
                left = frozenset((o, c) for o, c, covers in covered if covers.isdisjoint(twice))
                order = safe_order(left)
                if order is not None:
                    rest = [node for node in changed if node not in order + twice]
                    return [(node, kept[node]) for node in twice] + [
                        (node, new[node]) for node in (*order, *rest, *twice)
                    ]
    raise AssertionError("setting every node twice is always safe")


def acl(grants):
    named = [
        f"u:{user}:" + "".join(c if bits & b else "-" for c, b in zip("rwx", (4, 2, 1), strict=True))
        for user, bits in sorted(grants.items())
        if bits
    ]
    return ",".join(["u::rwx", *named, "g::---", "m::rwx", "o::---"])


def grants(entries):
    found = dict.fromkeys(users, 0)
    for entry in entries:
        _, name, letters = entry.split(":")
        if name:
            found[name] = sum(bit for letter, bit in zip(letters, (4, 2, 1)) if letter != "-")
    return found


users = subprocess.getoutput("getent group staff").split(":")[3].split(",")
wanted = {path: text for text, path in map(str.split, open("wanted.txt"))}
listing = subprocess.check_output(["getfacl", "-cE", *wanted], text=True)
today = dict(zip(wanted, listing.split("\n\n")))
first_name = {}
node_of = {path: first_name.setdefault(os.stat(path)[1:3], path) for path in wanted}
with open("plan.txt", "w") as plan:
    for share in sorted(os.listdir("shares")):
        names = [path.split("/") for path in wanted if path.split("/")[1] == share]
        paths = [[node_of["/".join(n[: end + 1])] for end in range(1, len(n))] for n in names]
        old = {path[-1]: grants(today[path[-1]].split()) for path in paths}
        new = {path[-1]: grants(wanted[path[-1]].split(",")) for path in paths}
        for node, step in shortest_plan(paths, old, new, users):
            print(acl(step), node, file=plan)
