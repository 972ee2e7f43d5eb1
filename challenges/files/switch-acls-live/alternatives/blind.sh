#!/usr/bin/env python3
# The only useful interim list is the minimal one (just the bits that must stay
# allowed). Setting it first and the wanted list last is always safe, so look for
# the cheapest set of inodes to treat that way such that the rest can be ordered.
import functools, grp, itertools, os, subprocess
os.chdir('/workspace')
users = grp.getgrnam('staff').gr_mem
X = sum(4 << 3*i for i in range(len(users)))
def parse(entries):
    v = 0
    for e in entries:
        kind, name, perm = e.split(':')
        if kind[0] == 'u' and name in users:
            v |= sum(1 << j for j in range(3) if perm[j] != '-') << 3*users.index(name)
    return v
def spell(v):
    named = ['u:%s:%s' % (u, ''.join(c if v >> 3*i+j & 1 else '-' for j, c in enumerate('rwx')))
             for i, u in enumerate(users) if v >> 3*i & 7]
    return ','.join(['u::rwx', *sorted(named), 'g::---,m::rwx,o::---'])
wanted = {p: a for a, p in map(str.split, open('wanted.txt'))}
first, node = {}, {}
for p in wanted:
    s = os.stat(p)
    node[p] = first.setdefault((s.st_dev, s.st_ino), p)
old = {n: parse(subprocess.check_output(['getfacl', '-cE', n], text=True).split()) for n in first.values()}
new = {n: parse(wanted[n].split(',')) for n in old}
def access(p, state):
    v = state[node[p]]
    while (p := os.path.dirname(p)) in node:
        v &= ((state[p] & X) >> 2) * 7
    return v
keep = {p: access(p, old) & access(p, new) for p in wanted}
may = {p: access(p, old) | access(p, new) for p in wanted}
low = dict.fromkeys(old, 0)
for p in wanted:
    low[node[p]] |= keep[p]
share = lambda p: p.split('/')[1]
assert all(share(p) == share(n) for p, n in node.items())
def solve(paths):
    nodes = [p for p in paths if node[p] == p]
    changed = [n for n in nodes if old[n] != new[n]]
    cost = lambda S: sum(1 if n in changed else 2 for n in S)
    subsets = (S for k in range(len(nodes)+1) for S in itertools.combinations(nodes, k))
    for S in sorted(subsets, key=cost):
        rest = [n for n in changed if n not in S]
        @functools.cache
        def order(done):
            state = {n: low[n] if n in S else new[n] if n in done else old[n] for n in nodes}
            if any(access(p, state) & ~may[p] for p in paths):
                return None
            if len(done) == len(rest):
                return []
            for n in rest:
                if n not in done and (tail := order(done | {n})) is not None:
                    return [n] + tail
        if (middle := order(frozenset())) is not None:
            return [(spell(low[n]), n) for n in S] + [(wanted[n], n) for n in middle + list(S)]
plan = [step for s in sorted(set(map(share, wanted))) for step in solve([p for p in wanted if share(p) == s])]
with open('plan.txt', 'w') as f:
    f.writelines('%s %s\n' % step for step in plan)
print('plan.txt: %d steps for %d changing inodes' % (len(plan), sum(old[n] != new[n] for n in old)))
