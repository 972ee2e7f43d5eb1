#!/usr/bin/env python3
# Exact tree DP over the set of people who can reach each folder.
import functools, grp, itertools, os, pwd
os.chdir('/workspace')
users = [pwd.getpwnam(u) for u in grp.getgrnam('staff').gr_mem]
N = len(users); ALL = (1 << N) - 1
members = {}
for i, u in enumerate(users):
    for g in os.getgrouplist(u.pw_name, u.pw_gid):
        name = grp.getgrgid(g).gr_name
        members[name] = members.get(name, 0) | 1 << i
kids = {d: [d + '/' + n for n in sorted(ds + fs)] for d, ds, fs in os.walk('vault')}
files = [p for ps in kids.values() for p in ps if p not in kids]
def survey(paths, modes):
    seen = {p: [0] * len(modes) for p in paths}
    for i, u in enumerate(users):
        os.initgroups(u.pw_name, u.pw_gid); os.setresgid(u.pw_gid, u.pw_gid, 0); os.setresuid(u.pw_uid, u.pw_uid, 0)
        for p in paths:
            for k, m in enumerate(modes):
                seen[p][k] |= os.access(p, m) << i
        os.setresuid(0, 0, 0); os.setresgid(0, 0, 0)
    return {p: tuple(v) for p, v in seen.items()}
FILE, DIR = (4, 2, 6), (1,)
target = survey(files, FILE)
assert all(r & w == both for r, w, both in target.values())

@functools.cache
def layouts(modes):
    """Cheapest group and other entries for each outcome; the first group owns the file, for free."""
    perms, best = (0, *modes), {}
    for choice in itertools.product((None, *perms), repeat=len(members)):
        entries = [(g, p) for g, p in zip(members, choice) if p is not None]
        cost, rest, got = max(len(entries) - 1, 0), ALL, [0] * len(modes)
        for g, p in entries:
            rest &= ~members[g]
            for k, m in enumerate(modes):
                if p & m == m: got[k] |= members[g]
        for other in perms:
            key = tuple(v | rest if other & m == m else v for v, m in zip(got, modes))
            if key not in best or cost < best[key][0]:
                best[key] = cost, entries, other
    return best
@functools.cache
def misses(modes, want):
    best = {}
    for got, layout in layouts(modes).items():
        wrong = 0
        for a, b in zip(got, want): wrong |= a ^ b
        if wrong not in best or layout[0] < best[wrong][0]: best[wrong] = layout
    return best
def spell(p): return ''.join(c if p & b else '-' for c, b in zip('rwx', (4, 2, 1)))
def cheapest(modes, want, reach):
    wrong, (cost, entries, other) = min(misses(modes, want).items(), key=lambda t: t[1][0] + (t[0] & reach).bit_count())
    (group, perm), *extra = entries or [('root', 0)]
    named = ['u:%s:%s' % (u.pw_name, spell(max([0] + [m for m, v in zip(modes, want) if v >> i & 1])))
             for i, u in enumerate(users) if (wrong & reach) >> i & 1]
    acl = ['u::rwx' if modes == DIR else 'u::rw-', *named, 'g::' + spell(perm), *('g:%s:%s' % (g, spell(p)) for g, p in extra)]
    if named or extra: acl.append('m::' + spell(max(modes)))  # Linux skips a list whose mask is empty
    return cost + len(named), '%s %s,o::%s' % (group, ','.join(acl), spell(other))
@functools.cache
def need(p):
    return functools.reduce(int.__or__, map(need, kids[p]) if p in kids else target[p], 0)
@functools.cache
def below(d, reach):
    parts = [solve(p, reach) for p in kids[d]]
    return sum(c for c, _ in parts), [l for _, ls in parts for l in ls]
def solve(p, reach):
    if p not in kids:
        cost, text = cheapest(FILE, target[p], reach)
        return cost, [text + ' ' + p]
    options = []
    for inside in range(ALL + 1):
        if inside & need(p) == need(p) and not inside & ~reach:
            cost, text = cheapest(DIR, (inside,), reach)
            more, lines = below(p, inside)
            options.append((cost + more, [text + ' ' + p] + lines))
    return min(options)
total, lines = below('vault', survey(['vault'], DIR)['vault'][0])
with open('permissions.txt', 'w') as f: f.write('\n'.join(lines) + '\n')
print('permissions.txt: %d lines, %d named entries' % (len(lines), total))
