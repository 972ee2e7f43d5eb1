#!/usr/bin/env python3
import shutil
import sqlite3


def load(name):
    """Rows by their natural keys, as ids may have been reused."""
    db = sqlite3.connect(f"file:{name}.db?mode=ro", uri=True)
    db.row_factory = sqlite3.Row
    customers = {r["email"].lower(): dict(r) for r in db.execute("SELECT * FROM customers")}
    email = {c["id"]: key for key, c in customers.items()}
    orders = {r["ref"]: dict(r, customer_id=email[r["customer_id"]]) for r in db.execute("SELECT * FROM orders")}
    return customers, orders, {sku: n for sku, n in db.execute("SELECT sku, stock FROM products")}


def merge(base, east, west, needed=()):
    rows = {}
    for key in {**east, **west}:
        b, e, w = base.get(key), east.get(key), west.get(key)
        if b and e and w:
            row = {f: e[f] if e[f] != b[f] else w[f] for f in b}
        elif not b or key in needed:
            row = e or w
        else:
            continue
        rows[key] = dict(row, id=e["id"] if e else None)
    last = max(r["id"] for side in (base, east) for r in side.values())
    for row in rows.values():
        if row["id"] is None:
            row["id"] = last = last + 1
    return rows


def ordered(orders, sku):
    return sum(o["quantity"] for o in orders.values() if o["sku"] == sku)


(bc, bo, bs), (ec, eo, es), (wc, wo, ws) = map(load, ("base", "east", "west"))
orders = merge(bo, eo, wo)
customers = merge(bc, ec, wc, {o["customer_id"] for o in orders.values()})

shutil.copy("base.db", "merged.db")
with sqlite3.connect("merged.db") as db:
    db.execute("DELETE FROM orders")
    db.execute("DELETE FROM customers")
    db.executemany("INSERT INTO customers VALUES (:id, :email, :name, :phone)", customers.values())
    db.executemany("INSERT INTO orders VALUES (:id, :ref, :customer_id, :sku, :quantity, :note)",
                   [dict(o, customer_id=customers[o["customer_id"]]["id"]) for o in orders.values()])
    for sku in bs:
        # Stock plus what was ordered changes only through deliveries.
        b, e, w = (s[sku] + ordered(o, sku) for s, o in ((bs, bo), (es, eo), (ws, wo)))
        db.execute("UPDATE products SET stock = ? WHERE sku = ?", (e + w - b - ordered(orders, sku), sku))
db.close()
