cat > tracking-sql <<'PROGRAM'
#!/usr/bin/python3
"""Saves each row before its first possible change; edited_rows compares the saved rows.

REPLACE deletes rows without firing triggers, so whatever a new row could push out is saved too.
"""
import re
import sqlite3
import sys

TOKEN = r"""--[^\n]*|/\*.*?\*/|[xX]?(?:'[^']*')+|(?:"[^"]*")+|(?:`[^`]*`)+|\[[^]]*]|\w+|."""
db = sqlite3.connect(sys.argv[1])


def quoted(name, mark='"'):
    return mark + name.replace(mark, mark * 2) + mark


def tokens(sql):
    return [" " if each[:2] in ("--", "/*") else each for each in re.findall(TOKEN, sql, re.S)]


def bracketed(words):
    """The items between the first pair of parentheses, and what follows."""
    items, depth = [[]], 0
    for place in range(words.index("(") + 1, len(words)):
        depth += {"(": 1, ")": -1}.get(words[place], 0)
        if depth < 0:
            return items, words[place + 1 :]
        if words[place] == "," and not depth:
            items.append([])
        else:
            items[-1].append(words[place])


def following(keyword, words):
    depth = 0
    for place, word in enumerate(words):
        depth += {"(": 1, ")": -1}.get(word, 0)
        if not depth and word.upper() == keyword:
            return words[place + 1 :]


def clashes(table, trial):
    """For each unique index, a condition for the rows that have the trial row's key."""
    query = """SELECT list.name, sql FROM pragma_index_list(?) AS list
        LEFT JOIN sqlite_master AS master ON master.name = list.name AND type = 'index' WHERE "unique" """
    for index, sql in db.execute(query, [table]).fetchall():
        items, rest = bracketed(tokens(sql)) if sql else ([], [])
        terms = []
        for place, name, collation in db.execute("SELECT seqno, name, coll FROM pragma_index_xinfo(?) WHERE key", [index]):
            key = quoted(name) if name else re.sub(r"(?i)\b(asc|desc)\s*$", "", "".join(items[place]))
            terms.append(f"({key}) COLLATE {collation} = (SELECT {key} FROM {trial})")
        if where := following("WHERE", rest):
            terms.append(f"({''.join(where)})")
        yield " AND ".join(terms)


def track(number, name, sql):
    table, saved, trial = quoted(name), f"edited_saved_{number}", f"edited_trial_{number}"
    items, options = bracketed(tokens(sql))
    columns = db.execute("SELECT * FROM pragma_table_xinfo(?)", [name]).fetchall()
    rowid = next(each for each in ("rowid", "oid", "_rowid_") if each not in [c[1].lower() for c in columns])
    stored, incoming, definitions = [], [], []
    for (_, column, kind, required, default, _, generated), words in zip(columns, items):
        if kind.upper() == "ANY" and following("STRICT", options) is not None:
            kind = ""
        definitions.append(f"{quoted(column)} {kind}")
        if collation := following("COLLATE", words):
            definitions[-1] += " COLLATE " + next(word for word in collation if word.strip())
        if generated:
            definitions[-1] += f" AS ({''.join(bracketed(following('AS', words))[0][0])})"
            continue
        stored.append(quoted(column))
        # REPLACE puts the default in for a forbidden NULL only after the BEFORE triggers.
        incoming.append(f"coalesce(new.{stored[-1]}, {default})" if False else f"new.{stored[-1]}")
    slots = [f"v{place}" for place in range(len(stored))]

    def save(condition):
        return f"""INSERT INTO {saved} SELECT {rowid}, 1, {", ".join(stored)} FROM {table} WHERE {condition}
            AND NOT EXISTS (SELECT 1 FROM {saved} WHERE {saved}.id = {table}.{rowid});"""

    # No OR IGNORE here: the app's own conflict clause would override it.
    vacant = f"""INSERT INTO {saved} (id, existed) SELECT new.{rowid}, 0
        WHERE NOT EXISTS (SELECT 1 FROM {saved} WHERE id = new.{rowid});"""
    # The trial table gives the new row its affinities, collations and generated columns.
    arriving = f"""DELETE FROM {trial}; INSERT INTO {trial} VALUES ({", ".join(incoming)});
        {"".join(map(save, clashes(name, trial)))} {save(f"{rowid} = new.{rowid}")}"""
    leaving = save(f"{rowid} = old.{rowid}")
    print(f"CREATE TABLE {saved} (id INTEGER PRIMARY KEY, existed, {', '.join(slots)});")
    print(f"CREATE TABLE {trial} ({', '.join(definitions)});")
    bodies = {
        "BEFORE INSERT": arriving,
        "AFTER INSERT": vacant,
        "BEFORE UPDATE": leaving + arriving + vacant,
        "BEFORE DELETE": leaving,
    }
    for event, body in bodies.items():
        print(f'CREATE TRIGGER "edited {number} {event}" {event} ON {table} BEGIN {body} END;')
    identical = " AND ".join(
        f"+t.{column} IS s.{slot} COLLATE BINARY AND typeof(t.{column}) = typeof(s.{slot})"
        for column, slot in zip(stored, slots)
    )
    return f"""SELECT {quoted(name, "'")}, s.id FROM {saved} AS s LEFT JOIN {table} AS t ON t.{rowid} = s.id
        WHERE s.existed <> (t.{rowid} IS NOT NULL) OR s.existed AND NOT ({identical})"""


tables = db.execute("SELECT name, sql FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*'")
parts = [track(number, *table) for number, table in enumerate(tables.fetchall())]
print(f"CREATE VIEW edited_rows (table_name, row_id) AS {' UNION ALL '.join(parts)};")
PROGRAM
chmod +x tracking-sql
