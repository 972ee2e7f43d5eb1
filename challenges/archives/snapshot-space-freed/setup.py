import os
from itertools import pairwise
from pathlib import Path

from pytest_unixbench.kit import Dice, remember, write

dice = Dice()
month = dice.randint(1, 12)
snapshots = [f"2024-{month:02}-{day:02}" for day in range(1, 11)]
expired = {0, 1, 2, dice.choice([4, 5]), dice.choice([6, 7])}
words, freed = iter(dice.words(60)), 0


def version(name, days, data, held=False):
    """One file on the disk, with a name in the snapshot of each of these days."""
    global freed
    first, *others = [Path("backup/snapshots", snapshots[day], name) for day in days]
    write(first, data, mtime=1_700_000_000 + days[0] * 86_400)
    for path in others + [Path("backup/legal-hold", name)] * held:
        path.parent.mkdir(parents=True, exist_ok=True)
        os.link(first, path)
    if expired.issuperset(days) and not held:
        freed += len(data)


def content():
    return dice.text(dice.randint(5, 60))


for folder in dice.words(4) * 6:
    name = f"{folder}/{next(words)} {dice.choice(['draft', 'final'])}.txt"
    changes = [0, *sorted(dice.sample(range(1, 10), dice.randint(0, 4))), 10]
    for start, end in pairwise(changes):
        version(name, range(start, end), content())
version(f"contracts/{next(words)}.txt", [0, 1], content(), held=True)
version(f"contracts/.{next(words)}", [1, 2], content())
# Touched but not changed, so rsync stored it again.
name, data = f"contracts/{next(words)}.txt", content()
version(name, [0, 1], data)
version(name, range(2, 10), data)
for snapshot in snapshots:
    Path("backup/snapshots", snapshot, "terms.txt").symlink_to(name)
Path("backup/snapshots/latest").symlink_to(snapshots[-1])
write("expire.txt", "".join(f"{snapshots[day]}\n" for day in sorted(expired)))
remember(freed=freed)
