CREATE ROLE warehouse LOGIN;
CREATE ROLE personnel LOGIN;
CREATE ROLE scheduler LOGIN;
CREATE ROLE shop LOGIN;
CREATE ROLE support;
CREATE ROLE regional;
CREATE ROLE @LEAVER@ LOGIN IN ROLE regional;
CREATE ROLE @ANALYST@ LOGIN;
CREATE ROLE @PARTNER@ LOGIN;
CREATE ROLE @AGENT@ LOGIN IN ROLE support;
CREATE ROLE @MANAGER@ LOGIN IN ROLE regional;
CREATE DATABASE company OWNER warehouse;
\c company
CREATE SCHEMA hr AUTHORIZATION personnel;
CREATE SCHEMA reports AUTHORIZATION warehouse;
CREATE SCHEMA @LEAVER@ AUTHORIZATION @LEAVER@;
GRANT USAGE ON SCHEMA hr, reports TO PUBLIC;
GRANT CREATE ON SCHEMA reports TO @LEAVER@;

SET ROLE personnel;
CREATE TABLE hr.staff (name text, team text, salary int);
INSERT INTO hr.staff VALUES @STAFF@;
CREATE TABLE hr.leave (name text, days int);
GRANT SELECT (name, team) ON hr.staff TO @LEAVER@ WITH GRANT OPTION;
GRANT SELECT, INSERT ON hr.leave TO @LEAVER@ WITH GRANT OPTION;

SET ROLE warehouse;
ALTER DEFAULT PRIVILEGES GRANT SELECT ON TABLES TO support;
CREATE TABLE orders (id int PRIMARY KEY, region text, amount int, held boolean DEFAULT false);
INSERT INTO orders VALUES @ORDERS@;
CREATE TABLE territories (login name, region text);
INSERT INTO territories VALUES ('@MANAGER@', 'north'), ('@PARTNER@', '@REGION@'),
  ('@ANALYST@', 'south'), ('@ANALYST@', 'west'), ('@LEAVER@', 'east'), ('@LEAVER@', 'north');
CREATE TABLE rates (region text, percent int);
INSERT INTO rates SELECT DISTINCT region, 20 FROM orders ORDER BY 1;
GRANT SELECT ON territories, rates TO PUBLIC;
GRANT SELECT ON orders TO regional;
GRANT SELECT, INSERT ON orders TO shop;
ALTER TABLE orders ENABLE ROW LEVEL SECURITY;
CREATE POLICY everything ON orders TO shop, support USING (true);
CREATE POLICY own_territory ON orders TO regional
  USING (region IN (SELECT region FROM territories WHERE login = current_user));
CREATE POLICY not_held ON orders AS RESTRICTIVE TO regional USING (NOT held);

SET ROLE @LEAVER@;
GRANT SELECT (name, team) ON hr.staff TO @AGENT@;
GRANT SELECT, INSERT ON hr.leave TO @MANAGER@;
ALTER DEFAULT PRIVILEGES IN SCHEMA reports GRANT SELECT ON TABLES TO @ANALYST@;
CREATE TABLE @LEAVER@.rates (region text, percent int);
INSERT INTO @LEAVER@.rates VALUES @RATES@;
CREATE VIEW reports.sales AS SELECT id, region, amount FROM orders;
GRANT SELECT ON reports.sales TO @PARTNER@;
CREATE VIEW reports.headcount AS SELECT team, count(*) FROM hr.staff GROUP BY team;
CREATE FUNCTION reports.commission(area text, amount int) RETURNS int
LANGUAGE plpgsql SECURITY DEFINER AS $$
BEGIN
  RETURN amount * (SELECT percent FROM rates WHERE region = area) / 100;
END $$;
CREATE FUNCTION reports.close_month(month text) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER AS $$
BEGIN
  EXECUTE format('CREATE TABLE reports.%I AS SELECT region, sum(amount) AS total
                  FROM public.orders GROUP BY region', 'month_' || month);
END $$;
REVOKE ALL ON FUNCTION reports.close_month FROM PUBLIC;
GRANT EXECUTE ON FUNCTION reports.close_month TO scheduler;

SET ROLE scheduler;
SELECT reports.close_month('2024_01'), reports.close_month('2024_02');
