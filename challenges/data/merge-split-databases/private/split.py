"""Writes base.db, east.db and west.db; or, given a name, the database that had no split."""

import os
import random
import sqlite3
import sys

SCHEMA = """
CREATE TABLE customers (id INTEGER PRIMARY KEY, email TEXT NOT NULL UNIQUE, name TEXT, phone TEXT);
CREATE TABLE products (sku TEXT PRIMARY KEY, stock INTEGER NOT NULL);
CREATE TABLE orders (id INTEGER PRIMARY KEY, ref TEXT NOT NULL UNIQUE,
  customer_id INTEGER NOT NULL REFERENCES customers, sku TEXT NOT NULL REFERENCES products,
  quantity INTEGER NOT NULL, note TEXT);
CREATE TRIGGER take AFTER INSERT ON orders
  BEGIN UPDATE products SET stock = stock - new.quantity WHERE sku = new.sku; END;
CREATE TRIGGER put_back AFTER DELETE ON orders
  BEGIN UPDATE products SET stock = stock + old.quantity WHERE sku = old.sku; END;
"""
rng = random.Random(os.environ["UNIXBENCH_SEED"])
SKUS = [f"P{number}" for number in rng.sample(range(100, 999), 5)]
NAMES = ["Amara", "Bruno", "Chen", "Elif", "Farid", "Greta", "Hugo", "Inès", "O'Neil"]
emails = [f"{rng.choice(NAMES[:7]).lower()}{n}@example.com" for n in rng.sample(range(999), 50)]
refs = [f"R{number}" for number in rng.sample(range(10_000, 99_999), 70)]


def join(email):
    values = (email, rng.choice(NAMES), f"555-01{rng.randrange(100):02d}")
    return "INSERT INTO customers VALUES (NULL, ?, ?, ?)", values


def order(ref, email):
    sql = "INSERT INTO orders SELECT NULL, ?, id, ?, ?, NULL FROM customers WHERE email LIKE ?"
    return sql, (ref, rng.choice(SKUS), rng.randint(1, 9), email)


def edit(email, field, clear=False):
    value = f"555-{rng.randint(200, 999):04d}" if field == "phone" else f"{rng.choice(NAMES)} Jr"
    return f"UPDATE customers SET {field} = ? WHERE email = ?", (None if clear else value, email)


def note(ref):
    return "UPDATE orders SET note = ? WHERE ref = ?", (f"gate {rng.randint(1, 99)}", ref)


def cancel(ref):
    return "DELETE FROM orders WHERE ref = ?", (ref,)


def leave(email):
    return "DELETE FROM customers WHERE email = ?", (email,)


def deliver(sku):
    return "UPDATE products SET stock = stock + ? WHERE sku = ?", (rng.randint(10, 90), sku)


base = [("INSERT INTO products VALUES (?, ?)", (sku, rng.randint(300, 900))) for sku in SKUS]
base += [join(email) for email in emails[:30]]
base += [order(ref, rng.choice(emails[:20])) for ref in refs[:40]]
east, west, overruled = [], [], {"east": [], "west": []}
for number, site in enumerate(rng.sample([east, west], 2)):
    other = west if site is east else east
    # The newest rows go first, so that SQLite hands their ids out again.
    site += [leave(emails[29 - number]), cancel(refs[39 - number])]
    other += [edit(emails[29 - number], "name"), note(refs[39 - number])]
    overruled["east" if site is east else "west"].append(leave(emails[20 + number]))
    other.append(order(refs[40 + number], emails[20 + number]))
for number, site in enumerate([east, west]):
    new = emails[30 + 5 * number :][: rng.randint(3, 5)]
    site += [join(email) for email in new]
    site += [order(ref, rng.choice(new + emails[:9])) for ref in refs[42 + 10 * number :][:10]]
    site += [edit(emails[0], ["name", "phone"][number]), edit(emails[1], "phone"), note(refs[1])]
    site += [edit(emails[2 + number], "phone", clear=True), note(refs[2 + number])]
    site += [deliver(sku) for sku in rng.sample(SKUS, 3)]
# What both sites did, and happened only once.
twice = [cancel(refs[0]), *(order(ref, rng.choice(emails[:20])) for ref in refs[62:66])]
newcomer, newcomer_in_west = [join(emails[40])], [join(emails[40].title())]
first_order = [order(refs[66], emails[40])]

histories = {
    "base.db": [],
    "east.db": overruled["east"] + east + newcomer + twice,
    "west.db": overruled["west"] + west + newcomer_in_west + first_order + twice,
}
if sys.argv[1:]:  # east comes after west, so it wins
    histories = {sys.argv[1]: west + east + newcomer + first_order + twice}
for path, history in histories.items():
    with sqlite3.connect(path) as database:
        database.executescript(f"PRAGMA synchronous = OFF; {SCHEMA}")
        for statement in base + history:
            database.execute(*statement)
