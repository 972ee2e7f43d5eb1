CREATE TABLE regions (
  code TEXT PRIMARY KEY COLLATE NOCASE CHECK (length(code) = 2),
  parent TEXT REFERENCES regions,
  tax_percent INTEGER NOT NULL DEFAULT 0 CHECK (tax_percent BETWEEN 0 AND 30)
) STRICT;

CREATE TABLE customers (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL DEFAULT 'unknown' CHECK (name <> '' AND length(name) <= 80),
  email TEXT COLLATE NOCASE,
  region TEXT REFERENCES regions,
  tier TEXT NOT NULL DEFAULT 'basic' COLLATE RTRIM CHECK (tier IN ('basic', 'gold')),
  closed INTEGER NOT NULL DEFAULT 0 CHECK (closed IN (0, 1)),
  settings TEXT NOT NULL DEFAULT '{}' CHECK (json_type(settings) = 'object')
) STRICT;
CREATE UNIQUE INDEX customers_email ON customers (email) WHERE NOT closed;

CREATE TABLE orders (
  id INTEGER PRIMARY KEY CHECK (id > 0),
  customer_id INTEGER REFERENCES customers,
  placed TEXT NOT NULL DEFAULT '2024-01-01 12:00:00' CHECK (placed IS datetime(placed) AND placed BETWEEN '1990' AND '2200'),
  due TEXT NOT NULL DEFAULT '2024-02-01' CHECK (due IS date(due) AND due BETWEEN '1990' AND '2200'),
  cents INTEGER NOT NULL DEFAULT 0 CHECK (cents BETWEEN 0 AND 10000000),
  channel TEXT NOT NULL DEFAULT 'web' CHECK (channel IN ('web', 'shop', NULL)),
  state TEXT NOT NULL DEFAULT 'open' CHECK (state IN ('open', 'paid', 'void'))
) STRICT;

CREATE TABLE products (
  id INTEGER PRIMARY KEY DESC,
  sku TEXT NOT NULL UNIQUE CHECK (sku GLOB '[A-Z][A-Z][0-9]'),
  stock INTEGER NOT NULL DEFAULT 0 CHECK (stock >= 0),
  batch NOT NULL DEFAULT 0
);

CREATE TABLE bins (
  aisle INTEGER NOT NULL CHECK (aisle BETWEEN 1 AND 500),
  shelf INTEGER NOT NULL CHECK (shelf BETWEEN 0 AND 1000),
  PRIMARY KEY (aisle, shelf)
) STRICT;

CREATE TABLE parcels (
  id INTEGER PRIMARY KEY,
  aisle INTEGER,
  shelf INTEGER,
  kilos REAL NOT NULL DEFAULT 1 CHECK (kilos > 0),
  scanned_ns INTEGER NOT NULL DEFAULT 0 CHECK (scanned_ns >= 0),
  FOREIGN KEY (aisle, shelf) REFERENCES bins
) STRICT;
