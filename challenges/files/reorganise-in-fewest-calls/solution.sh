#!/usr/bin/env python3
from heapq import heappop, heappush
from itertools import count
from os.path import basename, dirname, split
from pathlib import Path, PurePath


def shortest_plan(folders, moves):
    """Calls that take one volume from `folders` to the layout of `moves` (old path: new path).

    A best-first search: first over which old folder becomes which new one, then over the order.
    """
    goals = sorted({str(up) for new in moves.values() for up in PurePath(new).parents} - {"."})
    sources = {goal: [dirname(o) for o, n in moves.items() if dirname(n) == goal] for goal in ["", *goals]}
    fewest = [len(sources[g]) - max(map(sources[g].count, folders)) for g in goals]
    start = {folder: split(folder) for folder in folders}
    queue, ticket, seen = [], count(0, -1), set()

    def push(estimate, *state):
        heappush(queue, (estimate, next(ticket), state))

    def push_order(spent, role, where, calls):
        final = {role[goal]: (role[dirname(goal)], basename(goal)) for goal in goals}
        astray = [node for node in final if where.get(node) != final[node]]
        # A spare folder costs nothing if another is renamed over it once it is empty.
        landing = {final[node] for node in astray if node in where}
        spare = [node for node in where if node not in final and where[node] not in landing]
        push(spent + len(astray) + len(spare), spent, role, where, calls)

    push(0, sum(map(bool, sources[""])), {"": ""}, None, ())
    while True:
        spent, role, where, calls = heappop(queue)[2]
        if where is None and len(role) <= len(goals):
            goal, left = goals[len(role) - 1], sum(fewest[len(role) :])
            for node in [*sorted(set(folders) - set(role.values())), f"+{goal}"]:
                cost = spent + len(sources[goal]) - sources[goal].count(node)
                more = role | {goal: node}
                astray = sum(start.get(more[g]) != (more[dirname(g)], basename(g)) for g in more if g)
                push(cost + left + astray, cost, more, None, ())
        elif where is None:
            push_order(spent, role, start, ())
        elif (key := (tuple(role.values()), frozenset(where.items()))) not in seen:
            seen.add(key)
            final = {role[goal]: (role[dirname(goal)], basename(goal)) for goal in goals}
            if where == final:
                return spell(start, role, moves, calls)
            full = {parent for parent, _ in where.values()}
            full.update(*(sources[goal] for goal in goals if role[goal] not in where))
            empty = sorted(where.keys() - final.keys() - full)
            holder = {slot: node for node, slot in where.items()}
            options = []
            for node in sorted({*where, *final}):
                if node not in final or where.get(node) != final[node]:
                    options += [(node, slot) for slot in [("", f"aside-{len(calls)}"), *map(where.get, empty)]]
            options += [(node, None) for node in empty]
            options += [(node, slot) for node, slot in final.items() if where.get(node) != slot]
            for node, slot in options:
                there = holder.get(slot)
                if there and (there == node or there not in empty or node not in where):
                    continue
                above = slot and slot[0]
                while above in where and above != node:
                    above = where[above][0]
                if not above:
                    after = {n: s for n, s in (where | {node: slot}).items() if s and n != there}
                    push_order(spent + 1, role, after, (*calls, (node, slot)))


def spell(start, role, moves, calls):
    """The calls on folders, with each file moved as soon as its folder exists."""
    where, plan = dict(start), []
    waiting = {old: role[dirname(new)] for old, new in moves.items() if role[dirname(new)] != dirname(old)}

    def path(parent, name):
        return f"{path(*where[parent])}/{name}" if parent else name

    def move_files():
        for old, node in list(waiting.items()):
            if not node or node in where:
                plan.append(("rename", path(*split(old)), path(waiting.pop(old), basename(old))))

    move_files()
    for node, slot in calls:
        if slot is None:
            plan.append(("rmdir", path(*where[node])))
        elif node in where:
            plan.append(("rename", path(*where[node]), path(*slot)))
        else:
            plan.append(("mkdir", path(*slot)))
        where[node] = slot
        move_files()
    return plan


rows = [line.split() for line in open("moves.tsv")]
with open("plan.txt", "w") as output:
    for volume in sorted(Path("volumes").iterdir()):
        prefix = f"{volume.name}/"
        folders = sorted(str(p.relative_to(volume)) for p in volume.rglob("*") if p.is_dir())
        moves = {o.removeprefix(prefix): n.removeprefix(prefix) for o, n in rows if o.startswith(prefix)}
        for call, *paths in shortest_plan(folders, moves):
            print(call, *(prefix + path for path in paths), file=output)
