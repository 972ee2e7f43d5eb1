from heapq import heappop, heappush
from itertools import count
from os.path import basename, dirname, split
from pathlib import Path, PurePath

from pytest_unixbench.kit import Dice, remember, write

NAMES = ["current", "drafts", "final", "misc", "old", "scans", "sent"]


def shortest_plan(folders, moves):
    """Calls that take one volume from `folders` to the layout of `moves` (old path: new path).

    A best-first search: first over which old folder becomes which new one, then over the order.
    """
    goals = sorted({str(up) for new in moves.values() for up in PurePath(new).parents} - {"."})
    sources = {
        goal: [dirname(o) for o, n in moves.items() if dirname(n) == goal] for goal in ["", *goals]
    }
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
                astray = sum(
                    start.get(more[g]) != (more[dirname(g)], basename(g)) for g in more if g
                )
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
                    options += [
                        (node, slot)
                        for slot in [("", f"aside-{len(calls)}"), *map(where.get, empty)]
                    ]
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
    waiting = {
        old: role[dirname(new)] for old, new in moves.items() if role[dirname(new)] != dirname(old)
    }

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


def draw_folders(names, how_many):
    folders = []
    while len(folders) < how_many:
        folder = f"{dice.choice(['', '', *folders])}/{dice.choice(names)}".lstrip("/")
        if folder not in folders:
            folders.append(folder)
    return folders


def draw_volume():
    names = dice.sample(NAMES, 3)
    folders, goals = (
        draw_folders(names, dice.randint(4, 6)),
        draw_folders(names, dice.randint(3, 4)),
    )
    words, moves = iter(dice.words(40)), {}
    for folder in folders:
        usual = dice.choice(goals)
        for _ in range(dice.randint(0, 4) if moves else 3):
            name = f"{next(words)}.txt"
            goal = usual if dice.random() < 0.8 else dice.choice([*goals, ""])
            moves[f"{folder}/{name}"] = f"{goal}/{name}".lstrip("/")
    return folders, moves


def draw_swap():
    """Two folders that were filed under each other's names, beside an empty one."""
    folders, files = dice.sample(NAMES, 3), enumerate(dice.words(8))
    return folders, {f"{folders[n % 2]}/{w}.txt": f"{folders[1 - n % 2]}/{w}.txt" for n, w in files}


dice = Dice()
rows, enough = [], {}
for volume in dice.words(30):
    folders, moves = draw_volume() if rows else draw_swap()
    for folder in folders:
        Path("volumes", volume, folder).mkdir(parents=True)
    for old, new in moves.items():
        write(f"volumes/{volume}/{old}", dice.text(1))
        rows.append(f"{volume}/{old}\t{volume}/{new}\n")
    enough[volume] = len(shortest_plan(folders, moves))
write("moves.tsv", "".join(sorted(rows)))
remember(enough=enough)
