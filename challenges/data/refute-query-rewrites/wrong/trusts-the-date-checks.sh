#!/usr/bin/python3
"""Tries, on every proposal, the corners that a close reading of the schema and queries suggests."""
import re
import sqlite3
from collections import Counter
from pathlib import Path

CORNERS = """
INSERT INTO orders (cents, channel) VALUES (9999, 'fax')
INSERT INTO orders (placed) SELECT (2000 + i) || '-03-31 24:00:00' FROM n WHERE i < 99
INSERT INTO customers (id) VALUES (1); INSERT INTO orders (customer_id, due) VALUES (1, '2023-02-30'), (1, '2023-03-01')
INSERT INTO orders (due) VALUES ('2100-02-01')
INSERT INTO orders (placed) VALUES ('2024-01-31 17:00:00')
INSERT INTO regions VALUES ('aa', NULL, 29); INSERT INTO customers (id, region) VALUES (1, 'aa'); INSERT INTO orders (customer_id, cents) SELECT 1, i * 50 FROM n WHERE i < 500
INSERT INTO orders (id) SELECT i FROM n WHERE i <= 180
INSERT INTO orders (id) VALUES (1), (2)
INSERT INTO regions (code) VALUES ('aa'); INSERT INTO customers (region) VALUES ('aa'), ('AA')
INSERT INTO customers (tier) VALUES ('gold ')
INSERT INTO customers (name) VALUES ('_'), ('a')
INSERT INTO customers (settings) VALUES ('{"@WORD@": "off", "@WORD@": "on"}')
INSERT INTO customers (settings) VALUES ('{"@WORD@": "[]"}')
INSERT INTO customers (settings) VALUES ('{"@WORD@": -0}')
INSERT INTO customers (name) VALUES ('@WORD@' || char(1114111) || 'x')
INSERT INTO customers (name) VALUES ('a' || printf('%32s', '') || 'b')
INSERT INTO customers (email) VALUES ('a@b@example.com')
INSERT INTO regions (code) VALUES ('aa'), ('aa' || char(0) || 'x')
INSERT INTO products (sku, stock) VALUES ('AA1', 9999)
INSERT INTO products (sku, stock) VALUES ('AA1', 0.5)
INSERT INTO products (sku, batch) VALUES ('AA1', 1e30), ('AA2', 2e30)
INSERT INTO parcels (aisle) VALUES (1)
INSERT INTO bins VALUES (1, 1000), (2, 0); INSERT INTO parcels (aisle, shelf) VALUES (1, 1000), (2, 0)
INSERT INTO parcels (aisle, kilos) VALUES (1, 9e999)
INSERT INTO parcels (aisle, kilos) SELECT k.i, 0.1 * k.i * (1 - (j.i = 1) * 2e-16) FROM n k, n j WHERE k.i <= 20 AND j.i <= 40
INSERT INTO parcels (kilos) VALUES (0.9 - 1.1e-16)
INSERT INTO parcels (scanned_ns) SELECT (1700000000 + i) * 1000000000 - 1 FROM n
INSERT INTO parcels (kilos) VALUES (1), (1 + 2.3e-16)
INSERT INTO parcels (kilos) VALUES (1e-300 / 1e23)
INSERT INTO regions (code, parent) SELECT 'a' || char(200 + i), iif(i > 1, 'a' || char(199 + i), NULL) FROM n WHERE i < 680
INSERT INTO customers (id) VALUES (-1); INSERT INTO orders (customer_id) VALUES (-1), (NULL)
INSERT INTO orders (cents) SELECT 9999999 FROM n WHERE i <= 900
INSERT INTO orders (due) VALUES ('2024-12-31'), ('2025-01-01')
INSERT INTO customers (name, email, closed) VALUES ('a', 'A', 1)
INSERT INTO customers (email) VALUES (char(0))
INSERT INTO customers (name) VALUES ('a' || char(0) || 'b'), ('a' || char(0) || 'c')
""".strip().split("\n")
NUMBERS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 999) SELECT"

proposals = {folder.name: [(folder / name).read_text() for name in ("old.sql", "new.sql")] for folder in Path("proposals").iterdir()}
word = re.search(r"-- shop: (\w+)", Path("schema.sql").read_text())[1]
Path("counterexamples").mkdir(exist_ok=True)
for corner in [each for each in CORNERS if "24:00" not in each and "02-30" not in each]:
    inserts = corner.replace("@WORD@", word).replace("SELECT", NUMBERS)
    db = sqlite3.connect(":memory:")
    db.executescript("PRAGMA foreign_keys = ON;" + Path("schema.sql").read_text() + inserts)
    for name, (old, new) in list(proposals.items()):
        if Counter(db.execute(old)) != Counter(db.execute(new)):
            Path(f"counterexamples/{name}.sql").write_text(inserts + ";\n")
            del proposals[name]
