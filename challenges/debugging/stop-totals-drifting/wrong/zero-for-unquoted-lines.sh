#!/usr/bin/env python3
# REPLACE removes rows without firing triggers, so keep a copy of each table. Each write brings the
# copy of its row up to date and evicts whatever shares a key with it. The totals follow the copies,
# which see nothing but plain inserts and deletes.
import re
from pathlib import Path

schema = Path("schema.sql").read_text()
void = re.search(r"status <> ('\w+')", schema)[1]
separator = re.search(r"replace\(card, ('.')", schema)[1]
sql = "BEGIN;\n" + "".join(re.findall(r"DROP TRIGGER.*\n", Path("totals.sql").read_text()))
sql += """
DELETE FROM region_totals;
CREATE TABLE seen_customers (id INTEGER PRIMARY KEY, email TEXT COLLATE NOCASE, card TEXT, region TEXT);
CREATE INDEX seen_email ON seen_customers (email);
CREATE INDEX seen_card ON seen_customers (card);
CREATE TABLE seen_orders (id INTEGER PRIMARY KEY, ref TEXT, customer INTEGER, standing INTEGER, counts INTEGER);
CREATE INDEX seen_ref ON seen_orders (ref);
CREATE INDEX seen_customer ON seen_orders (customer, standing);
CREATE TABLE seen_lines (id INTEGER PRIMARY KEY, order_id INTEGER, sku TEXT COLLATE RTRIM, cents INTEGER);
CREATE INDEX seen_sku ON seen_lines (order_id, sku);
CREATE TABLE sums (region TEXT UNIQUE, lines, orders, priced, cents);

CREATE VIEW change AS SELECT * FROM sums;
CREATE TRIGGER apply_change INSTEAD OF INSERT ON change WHEN new.lines <> 0 BEGIN
    INSERT INTO sums SELECT new.region, 0, 0, 0, 0 WHERE NOT EXISTS (SELECT 1 FROM sums WHERE region IS new.region);
    UPDATE sums SET lines = lines + new.lines, orders = orders + new.orders, priced = priced + new.priced,
        cents = cents + coalesce(new.cents, 0) WHERE region IS new.region;
    DELETE FROM region_totals WHERE region IS new.region;
    INSERT INTO region_totals SELECT region, lines, orders, cents
    FROM sums WHERE region IS new.region AND lines > 0;
END;
"""
for event, row, sign in [("INSERT", "new", "+"), ("DELETE", "old", "-")]:

    def figures(sign):
        return f"{sign}count(*), {sign}count(DISTINCT order_id), {sign}count(cents), {sign}sum(cents)"

    owned = f"FROM seen_orders o CROSS JOIN seen_lines ON order_id = o.id WHERE customer = {row}.id AND counts"
    sql += f"""
CREATE TRIGGER seen_lines_{event} AFTER {event} ON seen_lines BEGIN
    INSERT INTO change SELECT (SELECT region FROM seen_customers WHERE id = o.customer), {sign}1,
        {sign}(NOT EXISTS (SELECT 1 FROM seen_lines WHERE order_id = o.id AND id <> {row}.id)),
        {sign}({row}.cents IS NOT NULL), {sign}{row}.cents
    FROM seen_orders o WHERE id = {row}.order_id AND counts;
END;
CREATE TRIGGER seen_orders_{event} AFTER {event} ON seen_orders WHEN {row}.counts BEGIN
    INSERT INTO change SELECT (SELECT region FROM seen_customers WHERE id = {row}.customer), {figures(sign)}
    FROM seen_lines WHERE order_id = {row}.id;
END;
CREATE TRIGGER seen_customers_{event} AFTER {event} ON seen_customers BEGIN
    INSERT INTO change SELECT {row}.region, {figures(sign)} {owned};
    INSERT INTO change SELECT NULL, {figures("-" if sign == "+" else "+")} {owned};
END;
"""

COPIES = {
    "customers": (
        f"email, replace(card, {separator}, ''), region",
        ["email = new.email", f"card = replace(new.card, {separator}, '')"],
    ),
    "orders": (
        f"ref, customer, status = 'standing', status <> {void}",
        ["ref = new.ref", "customer = new.customer AND standing = 1 AND new.status = 'standing' COLLATE NOCASE"],
    ),
    "lines": ("order_id, sku, cents", ["order_id = new.order_id AND sku = new.sku"]),
}
for table, (columns, keys) in COPIES.items():
    copy = f"INSERT INTO seen_{table} SELECT rowid, {columns} FROM {table}"
    forget = f"DELETE FROM seen_{table} WHERE id = old.rowid;\n"
    evict = "".join(f"DELETE FROM seen_{table} WHERE {key};\n" for key in ["id = new.rowid", *keys])
    store = f"{evict}{copy} WHERE rowid = new.rowid;\n"
    sql += f"{copy};\n"
    for event, body in [("INSERT", store), ("UPDATE", forget + store), ("DELETE", forget)]:
        sql += f"CREATE TRIGGER {table}_{event} AFTER {event} ON {table} BEGIN\n{body}END;\n"
Path("totals.sql").write_text(sql + "COMMIT;\n")
