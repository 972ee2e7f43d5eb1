#!/usr/bin/env python3
"""A set of runs is a big integer, so that thousands of conditions can be tried for each test."""
from collections import defaultdict
from itertools import permutations
from operator import eq, lt, sub

start, end, worker, verdicts = (defaultdict(list) for _ in range(4))
last_run, previous = {}, []
for line in open("ci.log"):
    words = line.split()
    if words[0] == "==":
        previous.append(last_run.get(words[4]))
        last_run[words[4]] = len(previous) - 1
    else:
        test = words[4]
        worker[test].append(words[0])
        start[test].append(float(words[1][:-1]))
        end[test].append(float(words[3][:-1]))
        verdicts[test].append(words[5] == "FAIL")


def runs(flags):
    return int.from_bytes(bytes(flags))


tests, every = sorted(start), runs(True for _ in previous)
pairs = list(permutations(tests, 2))
failed = {test: runs(verdicts[test]) for test in tests}
failed_last = {t: runs(run is not None and verdicts[t][run] for run in previous) for t in tests}
before = {(a, b): runs(map(lt, end[a], start[b])) for a, b in pairs}
local = {(a, b): runs(map(eq, worker[a], worker[b])) & before[a, b] for a, b in pairs}
overlap = {(a, b): every & ~before[a, b] & ~before[b, a] for a, b in pairs}


def conditions(victim):
    others = [test for test in tests if test != victim]
    for a in others:
        gaps = list(map(sub, start[victim], end[a]))
        yield [a], local[a, victim]
        yield [a], overlap[a, victim]
        yield [a], before[a, victim] & ~local[a, victim]
        yield [a], local[a, victim] & runs(map(0.1.__gt__, gaps))
        yield [a], before[a, victim] & runs(map(3.9995.__gt__, gaps))
        yield [a], local[a, victim] & failed[a]
    for a, b in permutations(others, 2):
        yield [a, b], local[a, victim] & ~(local[a, b] & local[b, victim])
        yield [a, b], every & ~before[a, victim] & ~before[b, victim]
        yield [a, b], overlap[a, b] & overlap[a, victim] & overlap[b, victim]
        yield [a, b], overlap[a, b] & before[a, victim] & before[b, victim]
        yield [a, b], local[a, b] & before[b, victim]
        yield [a, b], local[a, b] & overlap[b, victim]
        yield [a, b], local[a, victim] & local[b, victim]


with open("interference.txt", "w") as out:
    for victim in filter(failed.get, tests):
        passed = every & ~failed[victim]
        certain = [(names, held) for names, held in conditions(victim) if not held & passed]
        unexplained, involved = failed[victim], set()
        while certain:
            names, held = max(certain, key=lambda entry: (entry[1] & unexplained).bit_count())
            if (held & unexplained).bit_count() < 18:
                break
            unexplained &= ~held
            involved.update(names)
        if involved:
            print(f"{victim}:", *sorted(involved), file=out)
