ask() { sqlite3 helpdesk.db "$1"; }
table=$(ask "SELECT sql FROM sqlite_master WHERE name = 'comments'" |
  sed '1s/comments/rebuilt/; s/ticket_id INTEGER/& REFERENCES tickets (id) ON DELETE CASCADE/')
dependents=$(ask "SELECT sql || ';' FROM sqlite_master WHERE tbl_name = 'comments' AND type != 'table'")
last_id=$(ask "SELECT seq FROM sqlite_sequence WHERE name = 'comments'")

sqlite3 -bail helpdesk.db <<SQL
PRAGMA foreign_keys = OFF;
PRAGMA legacy_alter_table = ON; -- or the view stops the rename
BEGIN;
DELETE FROM comments WHERE NOT EXISTS (SELECT 1 FROM tickets WHERE tickets.id = ticket_id);
DELETE FROM attachments WHERE comment_id NOT IN (SELECT id FROM comments);
$table;
INSERT INTO rebuilt SELECT * FROM comments;
DROP TABLE comments;
ALTER TABLE rebuilt RENAME TO comments;
$dependents
UPDATE sqlite_sequence SET seq = $last_id WHERE name = 'comments';
COMMIT;
SQL
