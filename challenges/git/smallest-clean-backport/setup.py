"""Settings only ever change in place, so what git will merge can be modelled exactly: a run of
changed lines applies if it and its two neighbours are all as before the commit, or all as after."""

from bisect import bisect_left
from functools import cache
from heapq import heappop, heappush
from itertools import count, groupby, product
from math import ceil, inf

from pytest_unixbench.kit import Dice, remember, sh, write

FILES, SETTINGS, STEPS, FIXES = 6, 18, 200, 5
LINES = FILES * SETTINGS
dice = Dice()


def changed(values):
    """A few settings get a new value, or go back to one that they have had."""
    values, file = list(values), dice.randrange(FILES)
    for place in dice.sample(range(SETTINGS), dice.choice([1, 1, 1, 2, 2])):
        line = place + SETTINGS * (file if dice.random() < 0.85 else dice.randrange(FILES))
        values[line] = dice.choice([value for value in (0, 0, 1, 1, 2) if value != values[line]])
    return values


def draw_history():
    """Each step is (kind, values before, values after)."""
    values, steps = [0] * LINES, []
    fixes = dice.sample(range(STEPS * 2 // 3, STEPS), FIXES)
    for number in range(STEPS):
        start = values
        if number in fixes:
            values = [
                3 if new != old else old for old, new in zip(start, changed(start), strict=True)
            ]
            steps.append(("fix", start, values))
        elif dice.random() < 0.08:
            for _ in range(dice.randint(2, 3)):
                steps.append(("topic", values, values := changed(values)))
            steps.append(("merge", start, values))
        elif dice.random() < 0.02:
            steps.append(("rename", start, start))
        else:
            steps.append(("plain", start, values := changed(values)))
    return steps


def bits(values, lines):
    return sum(1 << 4 * (line % SETTINGS) + values[line] for line in lines)


def windows(old, new, present):
    found = {}
    for file in range(FILES):
        lines = range(file * SETTINGS, (file + 1) * SETTINGS)
        for differs, run in groupby(lines, lambda line: old[line] != new[line]):
            if differs:
                run = list(run)
                near = [line for line in lines if run[0] - 1 <= line <= run[-1] + 1]
                ways = [bits(old, near), bits(new, near)]
                span = sum(15 << 4 * (line % SETTINGS) for line in near)
                found.setdefault(file, []).append((ways[: 1 + present], ways[1], span))
    return found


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
        while at >= 0 and not (
            picks[at][0] or any(helps(demands[f], w) for f, w in picks[at][1].items())
        ):
            at -= 1
        if at < 0:
            return chosen
        fix, files = picks[at]
        options = product(
            *(needs(demands[f], files[f]) if f in files else [demands[f]] for f in every)
        )
        moves = [(option, cost + (not fix), (at, *chosen)) for option in options]
        for option, spent, path in moves + [(demands, cost, chosen)] * (not fix):
            rest = sum(bound(f, bisect_left(touching[f], at), option[f]) for f in every)
            if rest < inf:
                heappush(queue, (spent + ceil(rest - 1e-6), at, option, spent, path))
    return None


def fewest(steps, *, present=True):
    picks = [(kind == "fix", windows(old, new, present)) for kind, old, new in steps]
    return len(search(picks, [bits([0] * SETTINGS, range(SETTINGS))] * FILES, limit=4000) or ())


def draw_instance():
    """One in which neither merges nor changes that are already there can be overlooked."""
    while True:
        steps = draw_history()
        if all(old != new for kind, old, new in steps if kind != "rename"):
            best = fewest(steps)
            unmerged = [step for step in steps if step[0] != "merge"]
            if best >= 20 and fewest(steps, present=False) > best and fewest(unmerged) > best:
                return steps, best


steps, best = draw_instance()
words = dice.words(LINES + FILES)
names = [f"{word}.conf" for word in words[LINES:]]
numbers = [dice.sample(range(10, 999), 4) for _ in range(LINES)]
headers = ["".join(f"# {line}\n" for line in dice.text(12).splitlines()) for _ in names]
clock, stream = count(1_700_000_000, 7200), []


def record(message, values, *parents, author="Dev", removed=None):
    who = f"{author} <{author.split()[0].lower()}@example.com> {next(clock)} +0000"
    text = f"commit refs/heads/main\nmark :{len(stream) + 1}\nauthor {who}\ncommitter {who}\n"
    text += f"data <<END\n{message}\nEND\n"
    text += "".join(
        f"{verb} :{mark}\n" for verb, mark in zip(["from", "merge"], parents, strict=False)
    )
    text += f"D {removed}\n" if removed else ""
    for file, name in enumerate(names):
        lines = range(file * SETTINGS, (file + 1) * SETTINGS)
        body = "".join(f"{words[n]}_limit = {numbers[n][values[n]]}\n" for n in lines)
        text += f"M 644 inline {name}\ndata <<END\n{headers[file]}\n{body}END\n"
    stream.append(text)
    return len(stream)


people, fixes = dice.people(8), []
main = tip = record("Prepare the release", steps[0][1])
for kind, old, new in steps:
    what = ", ".join(words[n] for n in range(LINES) if old[n] != new[n])
    author = dice.choice(people)
    if kind == "rename":
        file = dice.randrange(FILES)
        removed, names[file] = names[file], f"{dice.word()}-{len(stream)}.conf"
        tip = record(f"Rename {removed}", new, tip, author=author, removed=removed)
    elif kind == "merge":
        tip = record(f"Merge branch '{dice.word()}'", new, main, tip, author=author)
    else:
        tip = record(f"{'Fix' if kind == 'fix' else 'Tune'} {what}", new, tip, author=author)
    if kind == "fix":
        fixes.append(tip)
    if kind != "topic":
        main = tip

marks = sh(
    """git init -qb main fleet; cd fleet
    git config user.name Dev; git config user.email dev@example.com
    git fast-import --quiet --export-marks=.git/marks; git reset -q --hard; cat .git/marks; rm .git/marks""",
    input="".join(stream) + "reset refs/heads/release\nfrom :1\n",
)
commits = [line.split()[1] for line in marks.splitlines()]
fixes = [commits[mark - 1] for mark in fixes]
write("fixes.txt", "".join(f"{name}\n" for name in fixes))
remember(commits=commits, fixes=fixes, fewest=best)
