#!/usr/bin/env python3
import sqlite3

db = sqlite3.connect("helpdesk.db", isolation_level=None)
db.execute("PRAGMA foreign_keys = ON")
db.execute("BEGIN")
# The attachments go by their own cascade.
db.execute("DELETE FROM comments WHERE ticket_id IS NOT NULL AND ticket_id NOT IN (SELECT id FROM tickets)")
# A foreign key doesn't affect how rows are stored, so the definition can be edited in place.
(version,) = db.execute("PRAGMA schema_version").fetchone()
db.execute("PRAGMA writable_schema = ON")
db.execute("""UPDATE sqlite_master SET sql = replace(sql, 'ticket_id INTEGER',
                'ticket_id INTEGER REFERENCES tickets (id) ON DELETE CASCADE')
              WHERE type = 'table' AND name = 'comments'""")
db.execute(f"PRAGMA schema_version = {version + 1}")
db.execute("PRAGMA writable_schema = OFF")
db.execute("COMMIT")
db.close()
