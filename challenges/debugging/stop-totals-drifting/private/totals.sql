BEGIN;
DROP TRIGGER IF EXISTS line_added;
DROP TRIGGER IF EXISTS line_removed;
DROP TRIGGER IF EXISTS line_changed;
DROP TRIGGER IF EXISTS order_dropped;
DELETE FROM region_totals;
INSERT INTO region_totals SELECT * FROM true_totals;

CREATE TRIGGER line_added AFTER INSERT ON lines BEGIN
    INSERT OR IGNORE INTO region_totals
    SELECT region, 0, 0, 0 FROM orders o JOIN customers c ON c.id = o.customer WHERE o.id = new.order_id;
    UPDATE region_totals SET lines = lines + 1, cents = cents + new.cents,
        orders = orders + (SELECT count(*) = 1 FROM lines WHERE order_id = new.order_id)
    WHERE region = (SELECT region FROM orders o JOIN customers c ON c.id = o.customer WHERE o.id = new.order_id);
END;

CREATE TRIGGER line_removed AFTER DELETE ON lines BEGIN
    UPDATE region_totals SET lines = lines - 1, cents = cents - old.cents,
        orders = orders - (SELECT count(*) = 0 FROM lines WHERE order_id = old.order_id)
    WHERE region = (SELECT region FROM orders o JOIN customers c ON c.id = o.customer WHERE o.id = old.order_id);
END;

CREATE TRIGGER line_changed AFTER UPDATE OF quantity, price ON lines BEGIN
    UPDATE region_totals SET cents = cents - old.cents + new.cents
    WHERE region = (SELECT region FROM orders o JOIN customers c ON c.id = o.customer WHERE o.id = new.order_id);
END;

CREATE TRIGGER order_dropped AFTER UPDATE OF status ON orders WHEN new.status = '@VOID@' BEGIN
    UPDATE region_totals SET orders = orders - 1,
        lines = lines - (SELECT count(*) FROM lines WHERE order_id = new.id),
        cents = cents - (SELECT coalesce(sum(cents), 0) FROM lines WHERE order_id = new.id)
    WHERE region = (SELECT region FROM customers WHERE id = new.customer);
END;
COMMIT;
