from functools import cache
from itertools import combinations, product
from pathlib import Path

from pytest_unixbench.kit import Dice, remember, sh, write

OPENS = {"---": 0, "r--": 1, "-w-": 2, "rw-": 7, "--x": 1}  # bits: to read, to write, to do both


def trim(needs, users, groups):
    """For each path, a group and the entries of a list, with the fewest named ones in all.

    `needs` gives each user's rights on each file. A set of users is a number with three bits each.
    """

    def spread(names):
        return sum(1 << 3 * users.index(name) for name in names)

    everyone, members = spread(users), {group: spread(groups[group]) for group in sorted(groups)}

    @cache
    def shapes(*rights):
        """What lists without user entries can grant. The first group entry is the free one."""
        found = {}
        for size in range(len(members) + 1):
            for chosen, given in product(combinations(members, size), product(rights, repeat=size)):
                grants = matched = 0
                for group, right in zip(chosen, given, strict=True):
                    grants |= members[group] * OPENS[right]
                    matched |= members[group]
                for other in rights:
                    shape = max(size - 1, 0), tuple(zip(chosen, given, strict=True)), other
                    found.setdefault(grants | (everyone & ~matched) * OPENS[other], shape)
        return found

    @cache
    def misses(wanted, rights):
        found = {}
        for grants, shape in shapes(*rights).items():
            off = grants ^ wanted
            found.setdefault((off | off >> 1 | off >> 2) & everyone, shape)
        return found

    @cache
    def one_list(wanted, rights, reach):
        options = misses(wanted, rights)
        missed = min(options, key=lambda off: options[off][0] + (off & reach).bit_count())
        _, by_group, other = options[missed]
        right_of = {OPENS[right]: right for right in rights}
        named = [
            f"u:{user}:{right_of[wanted >> 3 * place & 7]}"
            for place, user in enumerate(users)
            if missed & reach & spread([user])
        ] + [f"g:{group}:{right}" for group, right in by_group[1:]]
        owner, right = by_group[0] if by_group else ("root", "---")
        # Linux passes over a list whose mask is empty, so the mask is never left to setfacl.
        return len(named), (
            owner,
            ",".join(["u::rwx", *named, f"g::{right}", "m::rwx", f"o::{other}"]),
        )

    @cache
    def inside(folder):
        below = [path for path in needs if path.startswith(f"{folder}/")]
        names = sorted({"/".join(path.split("/")[: folder.count("/") + 2]) for path in below})
        return names, spread({user for path in below for user in users if OPENS[needs[path][user]]})

    @cache
    def best(path, reach):
        if path in needs:
            wanted = sum(spread([user]) * OPENS[right] for user, right in needs[path].items())
            cost, entry = one_list(wanted, ("---", "r--", "-w-", "rw-"), reach)
            return cost, [(path, *entry)]
        # Those with no business below may be stopped here or later, whichever is cheaper.
        (children, needed), options = inside(path), []
        idle = [user for user in users if reach & ~needed & spread([user])]
        for size in range(len(idle) + 1):
            for let_in in combinations(idle, size):
                passing = needed | spread(let_in)
                cost, entry = one_list(passing, ("---", "--x"), reach)
                parts = [(cost, [(path, *entry)]), *(best(child, passing) for child in children)]
                options.append((sum(cost for cost, _ in parts), parts))
        cost, parts = min(options, key=lambda option: option[0])
        return cost, [row for _, rows in parts for row in rows]

    return {share: best(share, everyone) for share in inside("vault")[0]}


def some_rights(rights):
    """Whole teams, give or take a person or two."""
    found = dict.fromkeys(users, dice.choice(rights))
    for group in dice.sample(list(groups), dice.randint(1, 3)):
        found |= dict.fromkeys(groups[group], dice.choice(rights))
    return found | {user: dice.choice(rights) for user in dice.sample(users, dice.randint(0, 2))}


def set_list(path, rights):
    named = "".join(f"u:{user}:{right}\n" for user, right in rights.items() if right != "---")
    restore.append(f"# file: {path}\nu::rwx\n{named}g::---\nm::rwx\no::---\n\n")


def make_folder(folder, reach, depth):
    barred = dice.sample(users, dice.randint(1, 2))
    reach = [user for user in reach if user not in barred]
    Path(folder).mkdir(parents=True)
    set_list(folder, {user: "--x" for user in users if user not in barred})
    names = iter(dice.words(8))
    for _ in range(dice.randint(1, 3)):
        path = f"{folder}/{next(names)}.txt"
        rights = some_rights(["---", "---", "r--", "r--", "rw-", "rw-", "-w-"])
        write(path, dice.text(1))
        set_list(path, rights)
        needs[path] = {user: rights[user] if user in reach else "---" for user in users}
    for _ in range(dice.randint(1, 2) if depth else 0):
        make_folder(f"{folder}/{next(names)}", reach, depth - 1)


dice = Dice()
users = dice.logins(11)
teams = dice.sample(["design", "finance", "legal", "research", "sales", "support", "travel"], 5)
groups = {team: sorted(dice.sample(users, dice.randint(3, 5))) for team in teams}
with open("/etc/passwd", "a") as passwd, open("/etc/group", "a") as group_file:
    passwd.writelines(
        f"{user}:x:{n}:50::/nonexistent:/bin/bash\n" for n, user in enumerate(users, 3001)
    )
    group_file.writelines(
        f"{team}:x:{n}:{','.join(groups[team])}\n" for n, team in enumerate(teams, 4001)
    )
sh(f"gpasswd -M {','.join(users)} staff")

needs, restore = {}, []
for word in dice.words(14):
    make_folder(f"vault/{word}", users, 2)
# A folder that two teams share, each with a file of its own.
for team in teams[:2]:
    path = f"vault/joint/{team}.txt"
    needs[path] = dict.fromkeys(users, "---") | dict.fromkeys(groups[team], "r--")
    write(path, dice.text(1))
    set_list(path, needs[path])
set_list("vault/joint", dict.fromkeys(users, "--x"))
# One notice that all may read but a single person.
notice, barred = f"vault/{dice.word()}-notice.txt", dice.choice(users)
needs[notice] = dict.fromkeys(users, "r--") | {barred: "---"}
write(notice, dice.text(1))
set_list(notice, needs[notice])
sh("chgrp staff vault; chmod 710 vault; setfacl --restore=-", input="".join(restore))
remember(
    groups=groups | {"staff": users},
    numbers={"u": dict(enumerate(users, 3001)), "g": dict(enumerate(teams, 4001)) | {50: "staff"}},
    known={
        kind: sh(f"cut -d: -f1 /etc/{name}").split()
        for kind, name in [("u", "passwd"), ("g", "group")]
    },
    needs=needs,
    enough={share: cost for share, (cost, _) in trim(needs, users, groups).items()},
)
