"""Installs totals.sql on unseen databases, and writes to them. Prints the first fault, or `sound`."""

import json
import random
import sqlite3
import subprocess
import sys
from collections import Counter
from pathlib import Path

given = json.load(sys.stdin)
dice = random.Random(given["seed"])
IDS = [str(number) for number in (-1, 0, 1, 2, 3, 4)]


def texts(*values):
    return [f"'{value}'" for value in values]


COLUMNS = {
    "customers": {
        "id": [*IDS, "NULL"],
        "email": texts(*"abcdefABC"),
        "card": [
            "NULL",
            "NULL",
            *texts("12", "34", "56", f"1{given['separator']}2", f"34{given['separator']}"),
        ],
        "region": ["NULL", *texts("", *given["regions"][:2], given["regions"][0].upper())],
    },
    "orders": {
        "id": [*IDS, "NULL"],
        "ref": ["NULL", "NULL", *texts(*"pqrstP")],
        "customer": [*IDS, "NULL", "'2'"],
        "status": [
            "NULL",
            *texts("open", "paid", "standing", "Standing", given["void"], given["void"].upper()),
        ],
    },
    "lines": {
        "order_id": IDS,
        "sku": texts("x", "y", "z", "x ", "X"),
        "quantity": ["1", "1", "2", "3", "-1", "'2'", "0"],
        "price": ["NULL", "NULL", "0", "100", "100", "250"],
    },
}

# Random statements thin the data out, and a fault shows only on rows that count.
REFILL = [
    "REPLACE INTO customers VALUES (0, 'a', '12', 'north'), (1, 'b', '34', 'south'), (2, 'c', '56', 'north')",
    "INSERT OR IGNORE INTO orders VALUES (0, 'p', 0, 'standing'), (1, 'q', 1, 'standing'), (2, 'r', 2, 'paid')",
    "UPDATE OR IGNORE orders NOT INDEXED SET customer = id WHERE id BETWEEN 0 AND 2",
    "INSERT OR IGNORE INTO lines VALUES (0, 'x', 1, 100), (1, 'x', 2, NULL), (2, 'y', 1, 250)",
]


def fail(message):
    print(message)
    sys.exit()


def statement():
    table = dice.choice([*COLUMNS, "lines"])
    columns = dict(COLUMNS[table])
    if dice.random() < 0.2:
        columns.pop("id", None)
        columns["rowid"] = IDS
    policy = dice.choice(["", "", "OR REPLACE", "OR REPLACE", "OR IGNORE", "OR FAIL", "OR ABORT"])
    changed = dice.sample(list(columns), dice.randint(1, 2))
    sets = ", ".join(f"{name} = {dice.choice(columns[name])}" for name in changed)
    key = "order_id" if table == "lines" else "id"
    where = dice.choice([f"{key} = {dice.choice(IDS)}"] * 4 + [f"rowid % 3 = {dice.randrange(3)}"])
    kind = dice.random()
    if kind < 0.55:
        rows = ", ".join(
            "(" + ", ".join(map(dice.choice, columns.values())) + ")"
            for _ in range(dice.randint(1, 3))
        )
        upsert = dice.choice(
            [""] * 5 + [" ON CONFLICT DO NOTHING", f" ON CONFLICT DO UPDATE SET {sets}"]
        )
        return f"INSERT {policy} INTO {table} ({', '.join(columns)}) VALUES {rows}{upsert}"
    # NOT INDEXED: an added index must not change the order in which rows are visited.
    if kind < 0.6:
        return f"UPDATE {policy} {table} NOT INDEXED SET {key} = 3 - {key}"
    if kind < 0.92:
        return f"UPDATE {policy} {table} NOT INDEXED SET {sets} WHERE {where}"
    return f"DELETE FROM {table}" + (f" NOT INDEXED WHERE {where}" if kind < 0.995 else "")


def attempt(db, sql):
    try:
        db.execute(sql)
    except sqlite3.Error as error:
        return str(error)
    return None


def data(db):
    return [
        db.execute(f"SELECT rowid, * FROM {table} ORDER BY rowid").fetchall() for table in COLUMNS
    ]


def definitions(db):
    return set(db.execute("SELECT sql FROM sqlite_schema WHERE type <> 'trigger'"))


def in_memory(source):
    db = sqlite3.connect(":memory:", isolation_level=None)
    source.backup(db)
    return db


def install(fill):
    """Two databases with the same data: one with totals.sql installed, and one without."""
    plain = sqlite3.connect(":memory:", isolation_level=None)
    plain.executescript(given["schema"])
    fill(plain)
    Path("trial.db").unlink(missing_ok=True)
    disk = sqlite3.connect("trial.db")
    plain.backup(disk)
    disk.executescript(given["old"] + "INSERT INTO region_totals VALUES ('drifted', 1, 1, 1);")
    disk.close()
    ran = subprocess.run(
        "sqlite3 -bail trial.db < totals.sql", shell=True, capture_output=True, text=True
    )
    if ran.returncode:
        fail(f"totals.sql fails on a production database: {ran.stderr[:200]}")
    disk = sqlite3.connect("trial.db")
    db = in_memory(disk)
    disk.close()
    if definitions(plain) - definitions(db) or data(db) != data(plain):
        fail("totals.sql changes the shop's schema or data")
    compare(db, "installing")
    return db, plain


def compare(db, when):
    found, wanted = (
        db.execute(f"SELECT * FROM {name}").fetchall() for name in ("region_totals", "true_totals")
    )
    if Counter(found) != Counter(wanted):
        fail(f"after {when}, region_totals has {found[:6]} but the view has {wanted[:6]}")


def check_any_statement():
    installed, plain = install(lambda db: [attempt(db, statement()) for _ in range(100)])
    # Any trigger makes SQLite visit rows in two passes. These do that and nothing else.
    for table in COLUMNS:
        for event in ("INSERT", "UPDATE", "DELETE"):
            plain.execute(
                f"CREATE TRIGGER {table}_{event} AFTER {event} ON {table} BEGIN SELECT 1; END"
            )
    for keys, recursive in [(0, 0), (1, 0), (0, 1), (1, 1)]:
        db, twin = in_memory(installed), in_memory(plain)
        pragmas = f"PRAGMA foreign_keys={keys}; PRAGMA recursive_triggers={recursive}"
        db.executescript(pragmas)
        twin.executescript(pragmas)
        for sql in [sql for _ in range(40) for sql in [*REFILL, *(statement() for _ in range(12))]]:
            error, usual = attempt(db, sql), attempt(twin, sql)
            if bool(error) != bool(usual) or data(db) != data(twin):
                fail(
                    f"the triggers change the effect of `{sql}` ({pragmas}): {error or 'no error'}"
                )
            compare(db, f"`{sql}` ({pragmas})")


def costs(size):
    """Instructions of SQLite's virtual machine. Customer 1, order 1 and one region grow with `size`."""

    def fill(db):
        for n in range(1, size):
            region = f"region {n}" if n % 2 and n > 20 else "home"
            db.execute("INSERT INTO customers VALUES (?, ?, ?, ?)", (n, f"e{n}", f"c{n}", region))
            db.execute("INSERT INTO orders VALUES (?, ?, ?, 'open')", (n, f"r{n}", n))
            db.execute(
                "INSERT INTO orders VALUES (?, NULL, ?, 'open')", (size + n, 1 if n % 2 else None)
            )
            db.execute(
                "INSERT INTO lines VALUES (?1, 'x', 1, 5), (?1 + ?2, 'x', 1, 5), (1, 's' || ?1, 1, 5)",
                (n, size),
            )

    db, _ = install(fill)
    db.execute("PRAGMA foreign_keys=1")
    steps = Counter()
    for sql in [
        "INSERT INTO lines VALUES (2, 'y', 1, 7)",
        "INSERT INTO lines VALUES (1, 'y', 1, 7)",
        "REPLACE INTO lines VALUES (1, 'y', 2, 7)",
        "UPDATE lines SET price = NULL WHERE order_id = 1 AND sku = 'y'",
        "DELETE FROM lines WHERE order_id = 1 AND sku = 'y'",
        "INSERT INTO orders VALUES (NULL, 'new', 1, 'standing')",
        "UPDATE OR REPLACE orders SET customer = 1, status = 'standing' WHERE id = 3",
        "UPDATE orders SET ref = 'r5' WHERE id = 4",
        "DELETE FROM orders WHERE id = 6",
        "INSERT INTO customers VALUES (NULL, 'new', NULL, NULL)",
        "REPLACE INTO customers VALUES (NULL, 'E7', 'c8', 'away')",
        "UPDATE customers SET region = 'away' WHERE id = 9",
        "DELETE FROM customers WHERE id = 10",
    ]:
        db.set_progress_handler(lambda sql=sql: steps.update([sql]), 10)
        db.execute(sql)
        db.set_progress_handler(None, 0)
    compare(db, "some changes to a large database")
    return steps


check_any_statement()
small, large = costs(40), costs(1200)
for sql in large:
    if large[sql] > small[sql] + 100:
        fail(
            f"`{sql}` takes about {small[sql] * 10} steps on a small database and {large[sql] * 10} on a larger one"
        )
print("sound")
