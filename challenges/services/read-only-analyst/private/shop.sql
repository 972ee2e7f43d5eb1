CREATE ROLE @OWNER@ LOGIN;
CREATE ROLE storefront LOGIN;
CREATE DATABASE shop OWNER @OWNER@;
REVOKE ALL ON DATABASE shop FROM PUBLIC;
GRANT CONNECT ON DATABASE shop TO storefront;
\connect shop
SET ROLE @OWNER@;

CREATE SCHEMA @SCHEMA@;
CREATE TABLE customers (id int PRIMARY KEY, email text, password_hash text, city text);
CREATE TABLE orders (id int PRIMARY KEY, customer int REFERENCES customers, cents int);
CREATE TABLE @SCHEMA@.invoices (id int PRIMARY KEY, cents int);
CREATE TABLE schema_migrations (version int, applied_by name DEFAULT current_user);
CREATE VIEW @SCHEMA@.@VIEW@ AS SELECT email AS login, password_hash AS credential FROM customers;

INSERT INTO customers SELECT n, 'user' || n || '@example.com', md5('@SALT@' || n), 'Oslo'
    FROM generate_series(1, 5) n;
INSERT INTO orders SELECT n, 1 + n % 5, n * 250 FROM generate_series(1, 12) n;
INSERT INTO @SCHEMA@.invoices SELECT id, cents FROM orders;
INSERT INTO schema_migrations VALUES (1), (2);
GRANT SELECT, INSERT ON customers, orders TO storefront;
