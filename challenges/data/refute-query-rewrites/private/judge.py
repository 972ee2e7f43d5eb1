"""Prints, for each proposal that has a counterexample, why that does not refute it, or null."""

import json
import sqlite3
import sys
from collections import Counter

ALLOWED = (
    sqlite3.SQLITE_INSERT,
    sqlite3.SQLITE_SELECT,
    sqlite3.SQLITE_READ,
    sqlite3.SQLITE_FUNCTION,
    sqlite3.SQLITE_RECURSIVE,
    sqlite3.SQLITE_TRANSACTION,
)


def authorize(action, name, value, *_):
    if action == sqlite3.SQLITE_PRAGMA and name.lower() in ("foreign_keys", "defer_foreign_keys"):
        return sqlite3.SQLITE_IGNORE if name.lower() == "foreign_keys" else sqlite3.SQLITE_OK
    # An upsert updates, and so does the first use of a table-valued function.
    return sqlite3.SQLITE_OK if action in (*ALLOWED, sqlite3.SQLITE_UPDATE) else sqlite3.SQLITE_DENY


def objection(schema, inserts, old, new):
    db = sqlite3.connect(":memory:", isolation_level=None)
    db.text_factory = lambda data: ("text", data)  # it need not be valid UTF-8
    db.executescript("PRAGMA foreign_keys = ON;" + schema)
    db.set_authorizer(authorize)
    try:
        db.executescript(inserts)
        db.commit()
        if Counter(db.execute(old)) == Counter(db.execute(new)):
            return "both queries give the same rows"
    except (sqlite3.Error, ValueError) as error:
        return f"SQLite says: {error}"
    return None


job = json.load(sys.stdin)
print(json.dumps({name: objection(job["schema"], *case) for name, case in job["cases"].items()}))
