import os
from functools import cache
from itertools import combinations, product
from pathlib import Path

from pytest_unixbench.kit import Dice, remember, sh, write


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
        left = frozenset(
            (opens - {node}, closes) for opens, closes in hazards if node not in closes
        )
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
        f"u:{user}:"
        + "".join(c if bits & b else "-" for c, b in zip("rwx", (4, 2, 1), strict=True))
        for user, bits in sorted(grants.items())
        if bits
    ]
    return ",".join(["u::rwx", *named, "g::---", "m::rwx", "o::---"])


def draw_share(share):
    """Each path with the nodes along it, and who has what on each node, today and at the end."""
    names = iter(dice.words(16))
    paths, folders = {share: [share]}, [share]
    for _ in range(dice.randint(3, 5)):
        parent = folders[-1] if dice.random() < 0.8 else dice.choice(folders)
        folders.append(f"{parent}/{next(names)}")
        paths[folders[-1]] = [*paths[parent], folders[-1]]
    files = []
    for _ in range(dice.randint(4, 6)):
        parent = dice.choice(folders[-2:])
        files.append(f"{parent}/{next(names)}.txt")
        paths[files[-1]] = [*paths[parent], files[-1]]
    if dice.random() < 0.3:
        parent = dice.choice(folders)
        paths[f"{parent}/{next(names)}.txt"] = [*paths[parent], dice.choice(files)]
    old = {node: dict.fromkeys(users, 5) for node in folders}
    old |= {node: {user: dice.choice([0, 4, 4, 6]) for user in users} for node in files}
    new = {node: dict(grants) for node, grants in old.items()}
    handovers = dice.sample(folders[:-1], dice.randint(1, 3))
    for user in users:
        # Somebody joins or leaves a folder, and things below go the other way.
        joins, leaves = dice.shuffled([old, new])
        folder = dice.choice(handovers)
        joins[folder][user] = dice.choice([0, 0, 4])
        for node in files:
            if dice.random() < 0.6:
                joins[node][user], leaves[node][user] = dice.choice([(4, 0), (6, 4), (6, 0)])
    for _ in range(dice.randint(1, 4)):
        dice.choice([old, new])[dice.choice(folders)][dice.choice(users)] = dice.choice(
            [0, 1, 7, 7]
        )
    return paths, old, new


dice = Dice()
users = dice.logins(7)
for number, user in enumerate(users, 3001):
    with open("/etc/passwd", "a") as passwd:
        passwd.write(f"{user}:x:{number}:50::/nonexistent:/bin/bash\n")
sh(f"gpasswd -M {','.join(users)} staff")

shares, wanted, restore = {}, [], []
for word in dice.words(60):
    paths, old, new = draw_share(f"shares/{word}")
    for path, nodes in paths.items():
        node = nodes[-1]
        if node != path:
            os.link(node, path)
        elif path.endswith(".txt"):
            write(path, dice.text(1))
        else:
            Path(path).mkdir(parents=True)
        restore.append(f"# file: {path}\n" + acl(old[node]).replace(",", "\n") + "\n\n")
        wanted.append((path, acl(new[node])))
    shares[word] = {
        "paths": paths,
        "old": {node: acl(grants) for node, grants in old.items()},
        "new": {node: acl(grants) for node, grants in new.items()},
        "steps": len(shortest_plan(paths.values(), old, new, users)),
    }
sh("setfacl --restore=-", input="".join(restore))
write("wanted.txt", "".join(f"{text} {path}\n" for path, text in sorted(wanted)))
remember(users=users, shares=shares, lists=sh("find shares | LC_ALL=C sort | xargs getfacl"))
