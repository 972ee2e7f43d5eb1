"""Edits a tracked database and an untracked twin alike, and prints the first fault."""

import json
import random
import sqlite3
import subprocess
import sys
from itertools import product

job = json.load(sys.stdin)
dice = random.Random(job["seed"])
VALUES = [
    "'oak'",
    "'OAK'",
    "'Oak'",
    "'elm'",
    "'oak'||char(32)",
    "1",
    "1",
    "1.0",
    "'1'",
    "2",
    "2",
    "'2'",
    "3",
    "2.5",
    "x'31'",
    "NULL",
    "NULL",
]
NUDGES = ["upper({})", "lower({})", "{} || ' '", "{} * 1.0"]
STEPS, BYTES = 3000, 40 * 1024


def require(condition, fault):
    if not condition:
        print(fault)
        sys.exit(1)


def quoted(name):
    return '"' + name.replace('"', '""') + '"'


def attempt(db, statement, *values):
    try:
        db.execute(statement, *values).fetchall()
    except sqlite3.Error as error:
        return str(error)
    return None


def rows(db, table):
    return {row[0]: row for row in db.execute(f"SELECT _rowid_, * FROM {quoted(table)}")}


def size(db):
    return db.execute(
        "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    ).fetchone()[0]


def build(schemas, fill):
    """The database with tracking, its twin without, and the tables of each schema."""
    twin, db = (sqlite3.connect(":memory:", isolation_level=None) for _ in range(2))
    families = []
    for schema in schemas:
        known = sum(map(len, families))
        twin.executescript(schema)
        names = twin.execute(
            "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%' ORDER BY rowid"
        )
        families.append([name for (name,) in names][known:])
        for table in families[-1]:
            fill(twin, quoted(table))
    path = f"{dice.getrandbits(32)}.db"
    twin.backup(sqlite3.connect(path))
    ran = subprocess.run(["/workspace/tracking-sql", path], capture_output=True, text=True)
    require(not ran.returncode, f"tracking-sql failed: {ran.stderr[-300:]}")
    twin.backup(db)
    try:
        db.executescript(ran.stdout)
        require(not listed(db), "edited_rows is not empty before the first edit")
    except sqlite3.Error as error:
        require(False, f"the SQL that tracking-sql printed does not work: {error}")
    require(
        size(db) - size(twin) <= BYTES * sum(map(len, families)),
        "tracking adds more than 40 KB a table",
    )
    return db, twin, families


def listed(db):
    return sorted(db.execute("SELECT table_name, row_id FROM edited_rows"), key=repr)


def few(db, table):
    for rowid in dice.sample(range(-1, 8), 7):
        attempt(
            db, f"INSERT OR IGNORE INTO {table} (_rowid_, a, b, c) VALUES ({rowid}, {values(3)})"
        )


def many(db, table):
    db.execute(f"""WITH RECURSIVE n(i) AS (SELECT 10 UNION ALL SELECT i + 1 FROM n WHERE i < 2500)
        INSERT OR IGNORE INTO {table} (a, b, c) SELECT 'k' || i, i, i + 0.123456789 FROM n""")


def values(count):
    return ", ".join(dice.choices(VALUES, k=count))


def statement(table):
    policy = dice.choice(["", "", "OR IGNORE", "OR FAIL"] + ["OR REPLACE"] * 6)
    columns = dice.sample("abc", dice.choice([1, 1, 2, 3]))
    rowid = dice.randrange(-1, 10)
    where = dice.choice([f"_rowid_ = {dice.randrange(-1, 8)}"] * 3 + [f"_rowid_ % 3 = {rowid % 3}"])
    changes = ", ".join(f"{column} = {values(1)}" for column in columns)
    insert = f"INSERT {policy} INTO {table}"
    return dice.choice(
        [
            f"{insert} (a, b, c) VALUES ({values(3)})",
            f"{insert} (a, b, c) VALUES ({values(3)}), ({values(3)})",
            f"{insert} ({', '.join(columns)}) VALUES ({values(len(columns))})",
            f"{insert} (_rowid_, a, b, c) VALUES ({rowid}, {values(3)})",
            f"{insert} (a, b, c) VALUES ({values(3)}) ON CONFLICT DO UPDATE SET {changes}",
            *[f"UPDATE {policy} {table} SET {changes} WHERE {where}"] * 3,
            f"UPDATE {policy} {table} SET _rowid_ = {rowid} WHERE {where}",
            f"UPDATE {policy} {table} SET _rowid_ = {rowid}, b = {rowid} WHERE {where}",
            f"UPDATE {policy} {table} SET {columns[0]} = {dice.choice(NUDGES).format(columns[0])}",
            f"DELETE FROM {table} WHERE {dice.choice([where, where, 'true'])}",
        ]
    )


def restoring(db, table, row):
    columns = db.execute("SELECT name, hidden FROM pragma_table_xinfo(?)", [table]).fetchall()
    stored = {"_rowid_": row[0]}
    stored |= {
        quoted(name): value
        for (name, hidden), value in zip(columns, row[1:], strict=True)
        if not hidden
    }
    marks = ", ".join("?" * len(stored))
    return f"REPLACE INTO {quoted(table)} ({', '.join(stored)}) VALUES ({marks})", [
        *stored.values()
    ]


def outcome(db, tables, sql, bound):
    return bool(attempt(db, sql, bound)), repr([sorted(rows(db, name).items()) for name in tables])


def idle_triggers_matter(twin, tables, steps, usual):
    """SQLite takes other paths once a table has triggers, which no design can help."""
    twin.rollback()
    twin.execute("BEGIN")
    for number, (table, event) in enumerate(product(tables, ("INSERT", "UPDATE", "DELETE"))):
        twin.execute(
            f"CREATE TRIGGER idle_{number} BEFORE {event} ON {quoted(table)} BEGIN SELECT 1; END"
        )
    return [outcome(twin, tables, *step) for step in steps][-1] != usual


def trip(db, twin, tables, schema):
    """A few statements, all taken back afterwards so that the next trip finds the rows unedited."""
    story = f"PRAGMA foreign_keys = {dice.randrange(2)}; PRAGMA recursive_triggers = {dice.choice([0, 0, 1])};"
    for each in (db, twin):
        each.executescript(story + "BEGIN")
    given, steps = {table: rows(twin, table) for table in tables}, []
    for _ in range(3):
        table = dice.choice(tables)
        sql, bound = statement(quoted(table)), []
        present = rows(twin, table)
        gone = [row for key, row in given[table].items() if present.get(key) != row]
        if gone and dice.random() < 0.3:
            sql, bound = restoring(twin, table, dice.choice(gone))
        steps.append((sql, bound))
        story += f" {sql} {bound or ''};"
        context = f"after\n{story}\non\n{schema}"
        usual = outcome(twin, tables, sql, bound)
        if outcome(db, tables, sql, bound) != usual:
            require(
                idle_triggers_matter(twin, tables, steps, usual),
                f"tracking changed a statement's success or effect, {context}",
            )
            break
        expected = set()
        for name, old in given.items():
            new = rows(twin, name)
            expected |= {
                (name, key) for key in old | new if repr(old.get(key)) != repr(new.get(key))
            }
        found = listed(db)
        require(
            found == sorted(expected, key=repr),
            f"edited_rows lists {found}, not {sorted(expected)}, {context}",
        )
    for each in (db, twin):
        each.rollback()


def cost(db, sql):
    hundreds = []
    db.execute("BEGIN")
    db.set_progress_handler(lambda: hundreds.append(1), 100)
    attempt(db, sql)
    db.set_progress_handler(None, 0)
    db.rollback()
    return 100 * len(hundreds)


for start in range(0, len(job["schemas"]), 5):
    schemas = job["schemas"][start : start + 5]
    db, twin, families = build(schemas, few)
    for tables, schema in zip(families, schemas, strict=True):
        for _ in range(50):
            trip(db, twin, tables, schema)

db, twin, families = build(job["schemas"], many)
for tables, schema in zip(families, job["schemas"], strict=True):
    table = quoted(tables[-1])
    for sql in (
        f"REPLACE INTO {table} (a, b, c) VALUES ('k2000', 5000, 0.5)",
        f"UPDATE OR REPLACE {table} SET a = 'k2000' WHERE _rowid_ = 50",
        f"DELETE FROM {table} WHERE _rowid_ = 60",
    ):
        # Twice the limit, since a trigger of the app may write a second row.
        extra = cost(db, sql) - cost(twin, sql)
        require(
            extra <= 2 * STEPS,
            f"tracking adds about {extra} steps to {sql} on 2,500 rows of\n{schema[:500]}",
        )
print("no fault")
