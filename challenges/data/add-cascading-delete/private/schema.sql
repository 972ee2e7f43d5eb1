PRAGMA user_version = 12;
CREATE TABLE tickets (id INTEGER PRIMARY KEY, subject TEXT NOT NULL);
CREATE TABLE comments (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  ticket_id INTEGER, -- NULL while the comment is a draft
  author TEXT NOT NULL COLLATE NOCASE,
  body TEXT NOT NULL,
  visibility TEXT NOT NULL DEFAULT 'public' CHECK (visibility IN ('public', 'internal'))
);
CREATE TABLE attachments (
  id INTEGER PRIMARY KEY,
  comment_id INTEGER NOT NULL REFERENCES comments (id) ON DELETE CASCADE,
  filename TEXT NOT NULL
);
CREATE TABLE activity (id INTEGER PRIMARY KEY, ticket_id INTEGER, what TEXT NOT NULL);
CREATE INDEX comments_by_ticket ON comments (ticket_id, visibility);
CREATE TRIGGER log_comment AFTER INSERT ON comments BEGIN
  INSERT INTO activity (ticket_id, what) VALUES (new.ticket_id, new.author || ' commented');
END;
CREATE VIEW public_comments AS
  SELECT subject, author, body FROM comments JOIN tickets ON tickets.id = ticket_id
  WHERE visibility = 'public';
