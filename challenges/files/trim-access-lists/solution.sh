#!/usr/bin/env python3
import grp
import subprocess
from functools import cache
from itertools import combinations, product
from pathlib import Path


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
        return len(named), (owner, ",".join(["u::rwx", *named, f"g::{right}", "m::rwx", f"o::{other}"]))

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


users = grp.getgrnam("staff").gr_mem
groups = {g.gr_name: g.gr_mem for g in grp.getgrall() if set() < set(g.gr_mem) < set(users)}
today = {}
for block in subprocess.check_output(["getfacl", "-RE", "vault"], text=True).strip().split("\n\n"):
    heading, *entries = block.split("\n")
    today[Path(heading.split()[-1])] = dict(e.split(":")[1:] for e in entries if e.startswith("user:"))
needs = {
    str(path): {
        user: today[path].get(user, "---") if all(user in today[up] for up in path.parents[:-2]) else "---"
        for user in users
    }
    for path in today
    if path.is_file()
}
with open("permissions.txt", "w") as output:
    for _, rows in trim(needs, users, groups).values():
        output.writelines(f"{group} {acl} {path}\n" for path, group, acl in rows)
