#!/usr/bin/env python3
# Per volume: choose which existing folder (or a new one) becomes each final folder,
# which fixes the file moves, and A*-search the folder calls over all such choices.
import heapq, itertools, os
from os.path import basename, dirname
os.chdir('/workspace/volumes')
moves = dict(l.rstrip('\n').split('\t') for l in open('../moves.tsv'))

def solve(vol):
    old = [d for d, _, _ in os.walk(vol)]
    files = [(old.index(dirname(a)), basename(a), b) for a, b in moves.items() if a.split('/')[0] == vol]
    final = sorted({'/'.join(b.split('/')[:k]) for _, _, b in files for k in range(2, b.count('/') + 1)})
    n, size = len(old), len(old) + len(final)
    # A state holds each folder's (parent, name), or None if it does not exist; 0 is the volume.
    start = ((-1, vol), *((old.index(dirname(d)), basename(d)) for d in old[1:]), *[None] * len(final))
    def estimate(state, goal):
        slots = set(goal.values())
        return sum(state[i] != goal[i] if i in goal else state[i] is not None and state[i] not in slots
                   for i in range(1, size))
    choices, heap, tick = [], [], itertools.count()
    for pick in itertools.product(range(n), repeat=len(final)):
        ids = [p or n + k for k, p in enumerate(pick)]
        if len(set(ids)) < len(ids): continue
        inode = {vol: 0, **dict(zip(final, ids))}
        goal = {inode[d]: (inode[dirname(d)], basename(d)) for d in final}
        todo = [(s, name, inode[dirname(b)], basename(b)) for s, name, b in files
                if (s, name) != (inode[dirname(b)], basename(b))]
        heap.append((len(todo) + estimate(start, goal), -len(todo), next(tick), len(choices), start, ()))
        choices.append((goal, todo))
    heapq.heapify(heap)
    def lineage(state, i):
        return lineage(state, state[i][0]) + [i] if i else [0]
    def calls(state, goal):
        """Yield (folder, its new slot or None, folder destroyed or None)."""
        at = {s: i for i, s in enumerate(state) if s and i}
        parents = {s[0] for s in at}
        spare = [i for i in at.values() if i not in goal and i not in parents]
        for i in spare: yield i, None, i
        free = [s for s in goal.values() if state[s[0]] and s not in at]
        for i in range(1, size):
            if not state[i] and i not in goal: continue
            options = [(s, None) for s in free if goal.get(i, s) == s] + [((0, 'tmp%d' % i), None)]
            if state[i]: options += [(state[j], j) for j in spare if j != i]
            for slot, victim in options:
                if at.get(slot) == victim and i not in lineage(state, slot[0]): yield i, slot, victim
    def apply(state, call):
        i, slot, victim = call
        s = list(state); s[i] = slot
        if victim: s[victim] = None
        return tuple(s)
    seen = set()
    while True:
        _, neg, _, c, state, trail = heapq.heappop(heap)
        if (c, state) in seen: continue
        seen.add((c, state))
        goal, todo = choices[c]
        if all(state[i] == goal.get(i) for i in range(1, size)): break
        for call in calls(state, goal):
            after = apply(state, call)
            if (c, after) in seen: continue
            # A file whose new folder is not there yet has to wait in the volume's top.
            cost = -neg + 1 + sum(s == call[2] and not state[d] for s, _, d, _ in todo)
            heapq.heappush(heap, (cost + estimate(after, goal), -cost, next(tick), c, after, trail + (call,)))
    state, out = start, []
    path = lambda i, *name: '/'.join([state[j][1] for j in lineage(state, i)] + list(name))
    for call in trail:
        i, slot, victim = call
        for f in [f for f in todo if f[0] == victim]:
            s, name, d, new = f
            todo.remove(f)
            if not state[d]:
                todo.append((0, name, d, new)); d, new = 0, name
            out.append('rename %s %s' % (path(s, name), path(d, new)))
        out.append('rmdir ' + path(i) if not slot else
                   'rename %s %s' % (path(i), path(*slot)) if state[i] else 'mkdir ' + path(*slot))
        state = apply(state, call)
    out += ['rename %s %s' % (path(s, name), path(d, new)) for s, name, d, new in todo]
    assert len(out) == -neg
    return out
plan = [line for vol in sorted(os.listdir()) for line in solve(vol)]
with open('../plan.txt', 'w') as f: f.write('\n'.join(plan) + '\n')
print('plan.txt: %d calls' % len(plan))
