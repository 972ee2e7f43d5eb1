#!/bin/bash
# Near miss: one customer becomes two.
sqlite3 base.db .schema | sqlite3 merged.db
python3 - <<'END'
import itertools, sqlite3

sites = [sqlite3.connect(f"{name}.db") for name in ("base", "east", "west")]
merged, fresh_ids = sqlite3.connect("merged.db"), itertools.count(1000)

def merge(query, needed=()):
    base, east, west = ({row[0]: row[1:] for row in site.execute(query)} for site in sites)
    for key in east | west:
        if key in base and key in east and key in west:
            row = [w if e == b else e for b, e, w in zip(base[key], east[key], west[key])]
        elif key not in base or key in needed:
            row = east.get(key) or west[key]
        else:
            continue
        yield key, (east[key][0] if key in east else next(fresh_ids), *row[1:])

orders = dict(merge("SELECT ref, o.id, email, sku, quantity, note FROM orders o JOIN customers c ON c.id = customer_id"))
customers = dict(merge("SELECT email, * FROM customers", {row[1] for row in orders.values()}))
received = "SELECT sku, stock + (SELECT total(quantity) FROM orders WHERE sku = p.sku) FROM products p"
base, east, west = (dict(site.execute(received)) for site in sites)
merged.executemany("INSERT INTO products VALUES (?, ?)", [(s, east[s] + west[s] - base[s]) for s in base])
merged.executemany("INSERT INTO customers VALUES (?, ?, ?, ?)", customers.values())
for ref, (number, email, *rest) in orders.items():
    merged.execute("INSERT INTO orders VALUES (?, ?, ?, ?, ?, ?)", (number, ref, customers[email][0], *rest))
merged.commit()
END
