import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from pytest_unixbench.kit import same

NEW_COMMENT = (
    "INSERT INTO comments (ticket_id, author, body) SELECT min(id), 'Sam', 'hello' FROM tickets"
)


def load(workspace):
    """A copy in memory, with whatever a journal beside the file holds."""
    db = sqlite3.connect(":memory:", isolation_level=None)
    with tempfile.TemporaryDirectory() as folder:
        for path in workspace.glob("helpdesk.db*"):
            if path.name in ("helpdesk.db", "helpdesk.db-wal", "helpdesk.db-journal"):
                Path(folder, path.name).write_bytes(path.read_bytes())
        with closing(sqlite3.connect(Path(folder, "helpdesk.db"))) as source:
            source.backup(db)
    db.execute("PRAGMA foreign_keys = ON")
    return closing(db)


def rows(db, query):
    try:
        return db.execute(query).fetchall()
    except sqlite3.IntegrityError:
        return [("refused",)]
    except sqlite3.Error as error:
        raise AssertionError(f"helpdesk.db fails on {query!r}: {error}") from None


def test_foreign_keys(after):
    query = """SELECT lower("from"), lower("table"), lower(coalesce("to", 'id')), on_delete FROM pragma_foreign_key_list"""
    with load(after) as db:
        for table, column, parent in (
            ("comments", "ticket_id", "tickets"),
            ("attachments", "comment_id", "comments"),
        ):
            same(
                rows(db, f"{query}('{table}')"),
                [(column, parent, "id", "CASCADE")],
                f"the list of foreign keys of {table}",
            )
        assert rows(db, "PRAGMA integrity_check") == [("ok",)], "helpdesk.db is corrupt"


def test_only_orphans_are_gone(before, after, facts):
    orphans = tuple(facts["orphans"])
    kept = {
        "tickets": "1",
        "activity": "1",
        "comments": f"id NOT IN {orphans}",
        "attachments": f"comment_id NOT IN {orphans}",
    }
    with load(before) as old, load(after) as new:
        for table, condition in kept.items():
            query = f"SELECT * FROM {table}"
            same(rows(new, query), rows(old, f"{query} WHERE {condition}"), f"the table {table}")


def test_schema_is_kept(before, after):
    queries = {
        "the schema": "SELECT type, name, tbl_name FROM sqlite_master WHERE name NOT LIKE 'sqlite%' AND type != 'index'",
        "the list of the columns of comments": """SELECT name, upper(type), "notnull", pk FROM pragma_table_info('comments')""",
        "the index comments_by_ticket": "SELECT name FROM pragma_index_info('comments_by_ticket')",
        "the schema version (user_version)": "PRAGMA user_version",
    }
    with load(before) as old, load(after) as new:
        for what, query in queries.items():
            same(rows(new, query), rows(old, query), what)


def test_ids_are_not_reused(after, facts):
    with load(after) as db:
        rows(db, NEW_COMMENT)
        [(newest,)] = rows(db, "SELECT max(id) FROM comments")
        assert newest > facts["last_id"], (
            f"a new comment gets the id {newest}, which was used before"
        )


def test_behaviour_is_kept(before, after):
    statements = [
        NEW_COMMENT,
        "SELECT visibility FROM comments WHERE author = 'SAM'",
        "SELECT ticket_id, what FROM activity ORDER BY id DESC LIMIT 1",
        "UPDATE comments SET visibility = 'unknown' WHERE body = 'hello'",
        "SELECT * FROM public_comments",
    ]
    with load(before) as old, load(after) as new:
        for statement in statements:
            same(rows(new, statement), rows(old, statement), f"the result of {statement!r}")
