#!/bin/bash
# Near miss: west's deliveries never reach the stock.
set -eu
cp east.db merged.db
sqlite3 -bail merged.db <<'END'
ATTACH 'base.db' AS b; ATTACH 'east.db' AS e; ATTACH 'west.db' AS w;

-- West's edits, where east left the field alone.
UPDATE main.customers AS m SET name = iif(m.name IS old.name, new.name, m.name),
                               phone = iif(m.phone IS old.phone, new.phone, m.phone)
    FROM b.customers old JOIN w.customers new USING (email) WHERE m.email = old.email;
UPDATE main.orders AS m SET note = new.note FROM b.orders old JOIN w.orders new USING (ref)
    WHERE m.ref = old.ref AND m.note IS old.note;

-- West's additions.
CREATE TEMP TABLE taken AS SELECT o.*, lower(email) AS email
    FROM w.orders o JOIN w.customers c ON c.id = customer_id
    WHERE ref NOT IN (SELECT ref FROM b.orders UNION SELECT ref FROM e.orders);
INSERT INTO main.customers SELECT NULL, email, name, phone FROM w.customers
    WHERE lower(email) NOT IN (SELECT lower(email) FROM e.customers)
    AND (email NOT IN (SELECT email FROM b.customers) OR lower(email) IN (SELECT email FROM taken));
INSERT INTO main.orders SELECT NULL, ref, c.id, sku, quantity, note
    FROM taken JOIN main.customers c ON lower(c.email) = taken.email;

-- West's deletions.
DELETE FROM main.orders WHERE ref IN (SELECT ref FROM b.orders EXCEPT SELECT ref FROM w.orders);
DELETE FROM main.customers WHERE id NOT IN (SELECT customer_id FROM main.orders)
    AND email IN (SELECT email FROM b.customers EXCEPT SELECT email FROM w.customers);

END
