import gzip
import hashlib
import io
import tarfile
from dataclasses import dataclass, field, replace

from pytest_unixbench.kit import Dice, remember, write

dice = Dice()
WEEK, WEEKS = 604_800, 6
start = dice.moment()
first_backup = int(start.timestamp())
projects = dice.words(8)
samples = iter(dice.sample(range(10**6, 10**7), 60_000))
numbers = iter(dice.sample(range(1000, 9999), 2000))
README = b"""Lab share

raw/      Written by the instruments, which only ever add rows at the end. Never edited.
sheets/   Working tables. People correct, add and remove rows as they see fit.

File things under whichever project suits.
"""


@dataclass
class File:
    path: str
    rows: list
    mtime: int
    damage: dict = field(default_factory=dict)  # a row, and what the disk made of it

    def content(self, damaged):
        rows = [self.damage.get(row, row) for row in self.rows] if damaged else self.rows
        return ("sample,well,reading\n" + "".join(rows)).encode()


def new_rows(count):
    return [
        f"S{next(samples)},{dice.choice('ABCDEFGH')}{dice.randint(1, 9)},{dice.uniform(10, 99):.3f}\n"
        for _ in range(count)
    ]


def new_path(area):
    return f"{area}/{dice.choice(projects)}/run-{next(numbers)}.csv"


def one_bit_off(row):
    place = len(row) - dice.randint(2, 4)
    return row[:place] + chr(ord(row[place]) ^ 1) + row[place + 1 :]


def touch(file):
    file.mtime = now - dice.randint(3600, WEEK - 3600)


def sound_row(file):
    return dice.choice([row for row in file.rows[1:20] if row not in file.damage])


def rot(file):
    row = sound_row(file)
    file.damage[row] = one_bit_off(row)


def edit(file):
    row = sound_row(file)
    corrected = (
        one_bit_off(row) if dice.random() < 0.3 else f"{row[:12]}{dice.uniform(10, 99):.3f}\n"
    )
    file.rows[file.rows.index(row)] = corrected
    touch(file)


def insert(file):
    file.rows[1:1] = new_rows(1)
    touch(file)


def append(file):
    file.rows += new_rows(dice.randint(2, 6))
    touch(file)


def move(file):
    file.path = new_path(file.path.split("/")[0])


def copy(file):
    share.append(replace(file, path=new_path("sheets"), rows=[*file.rows], damage={**file.damage}))
    touch(share[-1])


def excerpt(file):
    """Some rows are pasted into a new table, a damaged one among them if there is any."""
    rows = [row for row in file.rows[1:] if row in file.damage or dice.random() < 0.3]
    share.append(File(new_path("sheets"), new_rows(8) + rows, 0, {**file.damage}))
    touch(share[-1])


def delete(file):
    file.path = None


# What befalls a file, in separate weeks. What is in one list happens between the same two backups.
stories = [
    ("raw", 5, [[rot]]),
    ("sheets", 4, [[rot], [rot]]),
    ("sheets", 2, [[edit], [rot]]),
    ("sheets", 2, [[rot], [insert, edit]]),
    ("sheets", 2, [[rot, move]]),
    ("sheets", 1, [[rot, move], [edit]]),
    ("raw", 2, [[rot], [append]]),
    ("raw", 2, [[append], [rot, append]]),
    ("raw", 1, [[rot, move, append]]),
    ("raw", 1, [[rot], [copy]]),
    ("raw", 1, [[rot], [excerpt]]),
    ("sheets", 1, [[rot], [excerpt], [delete]]),
    ("raw", 50, [[append], [append], [append]]),
    ("raw", 15, [[move, append]]),
    ("raw", 10, [[copy]]),
    ("raw", 15, [[excerpt]]),
    ("raw", 90, []),
    ("sheets", 50, [[edit], [edit]]),
    ("sheets", 20, [[insert], [move, edit]]),
    ("sheets", 20, [[move]]),
    ("sheets", 10, [[delete]]),
    ("sheets", 60, []),
]
share, events = [], []
for area, count, story in stories:
    for _ in range(count):
        age = dice.randint(3600, 40 * WEEK)
        share.append(File(new_path(area), new_rows(dice.randint(25, 60)), first_backup - age))
        weeks = sorted(dice.sample(range(1, WEEKS), len(story)))
        events += [(week, share[-1], acts) for week, acts in zip(weeks, story, strict=True)]

for week in range(WEEKS):
    now = first_backup + week * WEEK
    for due, file, acts in events:
        for act in acts if due == week else []:
            act(file)
    members = [(file.path, file.content(True), file.mtime) for file in share if file.path]
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w", format=tarfile.GNU_FORMAT) as archive:
        for path, data, mtime in sorted([*members, ("README", README, first_backup - 50 * WEEK)]):
            member = tarfile.TarInfo(path)
            member.size, member.mtime = len(data), mtime
            archive.addfile(member, io.BytesIO(data))
    name = f"backups/share-{start.fromtimestamp(now, start.tzinfo):%F}.tar.gz"
    write(name, gzip.compress(packed.getvalue(), 1, mtime=0))

healthy = {file.path: file.content(False) for file in share if file.path} | {"README": README}
remember(digests={path: hashlib.sha256(data).hexdigest() for path, data in healthy.items()})
