#!/usr/bin/env python3
import re
import subprocess
from bisect import bisect_left
from functools import cache
from heapq import heappop, heappush
from itertools import groupby, product
from math import ceil, inf


def search(picks, start, limit=inf):
    """The fewest picks, by A* from the newest back over what those chosen demand of earlier ones.

    A pick is (whether it is a fix, {file: windows}). A window is (the ways it may look before, how it
    looks after, its span), with four bits a line. The bound solves each file on its own, and shares
    a pick's cost among the files that it touches."""
    every = range(len(start))
    touching = [[at for at, pick in enumerate(picks) if file in pick[1]] for file in every]
    possible = [list(start)]
    for _, files in picks:
        possible.append(possible[-1][:])
        for file, windows in files.items():
            for _, after, _ in windows:
                possible[-1][file] |= after

    def needs(demand, windows):
        options = [demand]
        for ways, after, span in windows:
            fitting = [option for option in options if not option & span & ~after]
            options = [option & ~span | way for option in fitting for way in ways]
        return options

    def helps(demand, windows):
        return any(demand & after & ~ways[0] for ways, after, _ in windows)

    @cache
    def bound(file, left, demand):
        if not left:
            return inf if demand & ~start[file] else 0
        at = touching[file][left - 1]
        if demand & ~possible[at + 1][file]:
            return inf
        fix, files = picks[at]
        best = inf if fix else bound(file, left - 1, demand)
        if fix or helps(demand, files[file]):
            for option in needs(demand, files[file]):
                best = min(best, bound(file, left - 1, option) + (not fix) / len(files))
        return best

    queue, seen = [(0, len(picks), (0,) * len(start), 0, ())], set()
    while queue and len(seen) < limit:
        _, at, demands, cost, chosen = heappop(queue)
        if (at, demands) in seen:
            continue
        seen.add((at, demands))
        at -= 1
        while at >= 0 and not (picks[at][0] or any(helps(demands[f], w) for f, w in picks[at][1].items())):
            at -= 1
        if at < 0:
            return chosen
        fix, files = picks[at]
        options = product(*(needs(demands[f], files[f]) if f in files else [demands[f]] for f in every))
        moves = [(option, cost + (not fix), (at, *chosen)) for option in options]
        for option, spent, path in moves + [(demands, cost, chosen)] * (not fix):
            rest = sum(bound(f, bisect_left(touching[f], at), option[f]) for f in every)
            if rest < inf:
                heappush(queue, (spent + ceil(rest - 1e-6), at, option, spent, path))
    return None


def git(*words):
    return subprocess.check_output(["git", "-C", "fleet", *words], text=True)


def settings(text, prefix):
    return re.findall(rf"(?m)^{prefix}(\w+) = (\d+)$", text)


def bits(pairs):
    """Each value that a line ever has gets one of that line's four bits."""
    total = 0
    for key, value in pairs:
        known = values.setdefault(key, {})
        total |= 1 << 4 * places[key][1] + known.setdefault(value, len(known))
    return total


# Keys are unique, so they identify a file across renames, as git's merge does.
places, values, start = {}, {}, []
for file, name in enumerate(git("ls-tree", "--name-only", "release").split()):
    pairs = settings(git("show", f"release:{name}"), "")
    places |= {key: (file, line) for line, (key, _) in enumerate(pairs)}
    start.append(bits(pairs))

fixes = open("fixes.txt").read().split()
log = git("log", "--reverse", "-pM", "-U99", "--diff-merges=1", "--format=%x00%H", "release..main")
names, picks = [], []
for entry in log.split("\0")[1:]:
    files = {}
    for patch in entry.split("\ndiff ")[1:]:
        old, new = settings(patch, "[ -]"), settings(patch, "[ +]")
        for differs, run in groupby(range(len(old)), lambda line: old[line] != new[line]):
            if differs:
                run = list(run)
                near = slice(max(run[0] - 1, 0), run[-1] + 2)
                before, after = bits(old[near]), bits(new[near])
                span = sum(15 << 4 * places[key][1] for key, _ in old[near])
                # A change that is already there merges cleanly too.
                files.setdefault(places[old[0][0]][0], []).append(([before, after], after, span))
    names.append(entry[:40])
    picks.append((entry[:40] in fixes, files))

with open("picks.txt", "w") as output:
    output.writelines(names[at] + "\n" for at in search(picks, start))
