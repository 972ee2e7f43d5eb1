import sqlite3

from pytest_unixbench.kit import Dice, private, remember, sh

dice = Dice()
templates = private("tables.sql").split("\n", 1)[1].strip().split("\n\n")
names = dice.words(len(templates))
schemas = [text.replace("@T@", name) for text, name in zip(templates, names, strict=True)]
remember(schemas=schemas, crew=private("crew.py"))

db = sqlite3.connect("survey.db")
db.executescript("""
CREATE TABLE sites (id INTEGER PRIMARY KEY, name TEXT NOT NULL COLLATE NOCASE UNIQUE);
CREATE TABLE poles (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  site_id INTEGER REFERENCES sites ON DELETE CASCADE,
  tag TEXT NOT NULL,
  height REAL,
  retired INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX poles_site ON poles (site_id);
CREATE UNIQUE INDEX poles_tag ON poles (upper(tag)) WHERE NOT retired;
CREATE TABLE readings (pole_id INTEGER REFERENCES poles, kind TEXT, value, PRIMARY KEY (pole_id, kind));
""")
db.executemany("INSERT INTO sites (name) VALUES (?)", [[word] for word in dice.words(30)])
for pole in range(1, 400):
    row = [
        pole,
        dice.randint(1, 30),
        f"P{pole}-{dice.token(3)}",
        dice.randrange(60, 140) / 10,
        pole % 9 == 0,
    ]
    db.execute("INSERT INTO poles VALUES (?, ?, ?, ?, ?)", row)
    db.execute("INSERT INTO readings VALUES (?, 'lean', ?)", [pole, dice.choice([0, 1.5, "n/a"])])
db.commit()
sh("chown dev: survey.db")
