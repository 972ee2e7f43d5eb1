#!/usr/bin/env python3
"""Exact search, newest commit to oldest; a state is the set of line values later picks rely on."""
import functools, heapq, itertools, subprocess, sys, tempfile
sys.setrecursionlimit(10000)
R = '/workspace/fleet'
def git(*a, cwd=R): return subprocess.check_output(['git', *a], cwd=cwd, text=True)
blobs = {}
def tree(c):
    "(file identity, line number) -> text; a file is known by its first line, across renames"
    out = {}
    for row in git('ls-tree', c).splitlines():
        b = row.split()[2]
        if b not in blobs: blobs[b] = git('cat-file', 'blob', b).splitlines()
        out.update({(blobs[b][0], i): l for i, l in enumerate(blobs[b])})
    return out
fixes = set(open('/workspace/fixes.txt').read().split())
rows = [r.split() for r in git('rev-list', '--reverse', '--date-order', '--parents', 'release..main').splitlines()]
start = tree('release')
trees = {c: tree(c) for c in {c for r in rows for c in r}}
assert all(t.keys() == start.keys() for t in trees.values())
ids = {}
def fact(k, v): return 1 << ids.setdefault((k, v), len(ids))
def facts(t, ks): return sum(fact(k, t[k]) for k in ks)
for t in [start, *trees.values()]: facts(t, t)
line = {k: 0 for k in start}
for k, v in ids: line[k] |= fact(k, v)
def others(m): return sum(l & ~m for l in line.values() if l & m)
steps, reach = [], facts(start, start)
for c, p, *_ in rows:
    old, new = trees[p], trees[c]
    ch = sorted(k for k in old if old[k] != new[k])
    ctx = {(f, i + d) for f, i in ch for d in (-1, 1) if (f, i + d) in old} - set(ch)
    runs = []
    for f, i in ch:
        if runs and runs[-1][-1] == (f, i - 1): runs[-1].append((f, i))
        else: runs.append([(f, i)])
    # Each hunk either applies or is there already; its neighbours must match; the pick may not be empty.
    pres = [facts(old, ctx) | sum(facts(t, r) for t, r in zip(ts, runs))
            for ts in list(itertools.product((old, new), repeat=len(runs)))[:-1]]
    pres = [m for m in pres if not m & ~reach]
    post = facts(new, ch)
    steps.append((c, pres, post, others(post | facts(old, ctx)), reach))
    if pres: reach |= post
# A*, bounded below by solving each file alone with a commit's cost shared among its files.
files = [sum(l for k, l in line.items() if k[0] == f) for f in sorted({k[0] for k in line})]
fixed = [f for f in files if any(st[2] & f for st in steps if st[0] in fixes)]
INF = float('inf')
def share(post, f):
    payers = [g for g in fixed if g & post] or [g for g in files if g & post]
    return 60 // len(payers) if f in payers else 0
@functools.cache
def bound(f, n, s):
    if n == 0: return 0
    c, pres, post, clash, reach = steps[n - 1]
    if not post & f: return bound(f, n - 1, s)
    opts = [] if c in fixes else [(0, s)]
    if not s & clash and (s & post or c in fixes):
        opts += [(share(post, f), s & ~post | m & f) for m in pres]
    return min((w + bound(f, n - 1, t) for w, t in opts if not t & ~reach), default=INF)
heap, seen = [(0, len(steps), 0, ())], {}
while True:
    _, n, s, best = heapq.heappop(heap)
    if n == 0: break
    c, pres, post, clash, reach = steps[n - 1]
    opts = [] if c in fixes else [(s, best)]
    if not s & clash and (s & post or c in fixes):
        opts += [(s & ~post | m, (c,) + best) for m in pres]
    for t, p in opts:
        if t & ~reach or seen.get((n, t), INF) <= len(p): continue
        seen[n, t] = len(p)
        h = sum(bound(f, n - 1, t & f) for f in files)
        if h < INF: heapq.heappush(heap, (60 * len(p) + h, n - 1, t, p))
with tempfile.TemporaryDirectory() as d:
    git('clone', '-q', '-b', 'release', R, d)
    for c in best:
        git('-c', 'user.name=Dev', '-c', 'user.email=dev@example.com', 'cherry-pick', '-m1', c, cwd=d)
open('/workspace/picks.txt', 'w').write('\n'.join(best) + '\n')
print(len(best), 'commits written to picks.txt; the list replays cleanly on release')
