import sqlite3

from pytest_unixbench.kit import Dice, remember

dice = Dice()
members = dict(enumerate(dice.people(dice.randint(400, 600)), 1))
idle = dice.sample(list(members), dice.randint(60, 220))
loans = [(None, dice.moment(2024)) for _ in range(12)]
for member in members:
    years = dice.choices([2023, 2025], k=dice.randint(0, 3))
    if member not in idle:
        years += [2024] * dice.randint(1, 5)
    loans += [(member, dice.moment(year)) for year in years]

db = sqlite3.connect("library.db")
db.executescript("""
CREATE TABLE members (id INTEGER PRIMARY KEY, name TEXT NOT NULL);
CREATE TABLE loans (
  id INTEGER PRIMARY KEY,
  member_id INTEGER REFERENCES members (id), -- NULL for a loan to another library
  title TEXT NOT NULL,
  taken_out TEXT NOT NULL
);
""")
db.executemany("INSERT INTO members VALUES (?, ?)", members.items())
for member, moment in sorted(loans, key=lambda loan: loan[1]):
    title = " ".join(dice.words(2)).title()
    db.execute("INSERT INTO loans VALUES (NULL, ?, ?, ?)", (member, title, f"{moment:%F %T}"))
db.commit()
remember(idle=len(idle))
