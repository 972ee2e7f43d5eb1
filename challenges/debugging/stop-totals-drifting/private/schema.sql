-- The admin grid addresses the rows of every table by rowid. The other programs use the declared keys.
CREATE TABLE customers (
    id INTEGER PRIMARY KEY,
    email TEXT NOT NULL COLLATE NOCASE UNIQUE,
    card TEXT,
    region TEXT
) STRICT;
CREATE UNIQUE INDEX customers_card ON customers (replace(card, '@SEPARATOR@', ''));

CREATE TABLE orders (
    id INTEGER PRIMARY KEY,
    ref TEXT UNIQUE ON CONFLICT REPLACE,
    customer INTEGER REFERENCES customers ON UPDATE CASCADE ON DELETE SET NULL,
    status TEXT COLLATE NOCASE NOT NULL ON CONFLICT REPLACE DEFAULT 'open'
) STRICT;
CREATE INDEX orders_customer ON orders (customer);
CREATE UNIQUE INDEX orders_standing ON orders (customer) WHERE status = 'standing';

CREATE TABLE lines (
    order_id INTEGER NOT NULL REFERENCES orders ON UPDATE CASCADE ON DELETE CASCADE,
    sku TEXT NOT NULL COLLATE RTRIM,
    quantity INTEGER NOT NULL CHECK (quantity <> 0),
    price INTEGER, -- in cents; NULL until it is quoted
    cents INTEGER AS (quantity * price),
    PRIMARY KEY (order_id, sku)
) STRICT;

CREATE VIEW true_totals AS
SELECT c.region, count(*) AS lines, count(DISTINCT o.id) AS orders, sum(l.cents) AS cents
FROM lines l JOIN orders o ON o.id = l.order_id LEFT JOIN customers c ON c.id = o.customer
WHERE o.status <> '@VOID@'
GROUP BY c.region;

CREATE TABLE region_totals (region TEXT UNIQUE, lines INTEGER NOT NULL, orders INTEGER NOT NULL, cents INTEGER);
