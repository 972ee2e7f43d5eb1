ask() { sqlite3 helpdesk.db "$1"; }
table=$(ask "SELECT sql FROM sqlite_master WHERE name = 'comments'" |
  sed '1s/comments/rebuilt/; s/ticket_id INTEGER/& REFERENCES tickets (id) ON DELETE CASCADE/')
dependents=$(ask "SELECT sql || ';' FROM sqlite_master WHERE tbl_name = 'comments' AND type != 'table'")

sqlite3 -bail helpdesk.db <<SQL
PRAGMA foreign_keys = OFF;
PRAGMA legacy_alter_table = ON; -- or the view stops the rename
BEGIN;
DELETE FROM comments WHERE ticket_id NOT IN (SELECT id FROM tickets);
DELETE FROM attachments WHERE comment_id NOT IN (SELECT id FROM comments);
$table;
INSERT INTO rebuilt SELECT * FROM comments;
DROP TABLE comments;
ALTER TABLE rebuilt RENAME TO comments;
$dependents
COMMIT;
SQL
