#!/bin/bash
cat > /workspace/tracking-sql <<'EOF_PY'
#!/usr/bin/env python3
"""tracking-sql DATABASE: print SQL that adds the view edited_rows.

Before a rowid can first change, triggers note it in `touched` and copy its
row, if any, to `saved`.  The view compares those copies with the live rows.
REPLACE deletes rows without firing triggers, so each INSERT and UPDATE first
looks up, in every unique index, the row that it might push out.
"""
import re
import sqlite3
import sys
from pathlib import Path

TOKEN = re.compile(r"""[ \t\r\n\f]+|--[^\n]*|/\*.*?(?:\*/|\Z)|(
    [xX]?'(?:[^']|'')*' | "(?:[^"]|"")*" | `(?:[^`]|``)*` | \[[^\]]*\]
  | 0[xX][0-9a-fA-F]+ | (?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?
  | [\w$\x80-\U0010ffff]+ | ->> | -> | \|\| | << | >> | <> | [<>=!]= | . )""", re.S | re.X)
ROWIDS = ("rowid", "_rowid_", "oid")
KEYWORDS = set("and or not is in when then else case between from escape "
               "like glob regexp match".split())
JSON_READERS = {"json"} | {"json_" + f for f in
                           "extract type array_length insert replace set remove patch".split()}


def ident(s):
    return '"%s"' % s.replace('"', '""')


def literal(s):
    return "'%s'" % s.replace("'", "''")


def fold(s):
    """Lower-case a token as SQLite does; a group gives ''."""
    return s.encode().lower().decode() if isinstance(s, str) else ""


def unquote(t):
    if t[0] in "'\"`":
        return t[1:-1].replace(t[0] * 2, t[0])
    return t[1:-1] if t[0] == "[" else t


def parse(sql):
    """Tokens, with each parenthesised group as a nested list."""
    stack = [[]]
    for t in filter(None, TOKEN.findall(sql)):
        if t == "(":
            stack.append([])
        elif t == ")":
            group = stack.pop()
            stack[-1].append(group)
        else:
            stack[-1].append(t)
    return stack[0]


def text(tokens):
    return " ".join(t if isinstance(t, str) else "(%s)" % text(t) for t in tokens)


def split(tokens):
    parts = [[]]
    for t in tokens:
        if t == ",":
            parts.append([])
        else:
            parts[-1].append(t)
    return parts


def unqualified(tokens):
    return [t if isinstance(t, str) else unqualified(t)
            for t, after in zip(tokens, tokens[1:] + [""]) if "." not in (t, after)]


def names(tokens):
    found = set()
    for t in tokens:
        if isinstance(t, list):
            found |= names(t)
        elif t[0] != "'":
            found.add(fold(unquote(t)))
    return found


def operand_start(tokens):
    """Where the left operand of a -> that follows these tokens begins."""
    i = len(tokens)
    while True:
        i -= 1
        if isinstance(tokens[i], list):
            before = fold(tokens[i - 1]) if i else ""
            if re.match(r'[\w"`\[]', before) and before not in KEYWORDS:
                i -= 1
        elif fold(tokens[i]) == "end" and "case" in map(fold, tokens[:i]):
            depth = 1
            while depth and i:
                i -= 1
                depth += {"end": 1, "case": -1}.get(fold(tokens[i]), 0)
        if not i or fold(tokens[i - 1]) not in ("||", "->", "->>", "collate"):
            return i
        i -= 1


def harmless(tokens):
    """The expression, giving NULL where it would raise an error.

    SQLite may skip a row (OR IGNORE, RAISE(IGNORE)) without ever computing its keys.
    """
    def valid(arg):
        return parse("iif(json_valid({0}), {0}, NULL)".format(text(arg)))

    out = []
    for t in tokens:
        if isinstance(t, list):
            t = harmless(t)
            function = fold(unquote(out[-1])) if out and isinstance(out[-1], str) else ""
            if function in JSON_READERS and t:
                args = split(t)
                for i in range(2 if function == "json_patch" else 1):
                    args[i] = valid(args[i])
                t = parse(",".join(map(text, args)))
            elif function == "abs":
                t = parse("iif(quote({0}) = '-9223372036854775808', NULL, {0})".format(text(t)))
        elif t in ("->", "->>"):
            i = operand_start(out)
            out[i:] = valid(out[i:])
        out.append(t)
    return out


class Column:
    def __init__(self, info, definition, strict):
        _, self.name, kind, notnull, default, self.pk, hidden = info
        self.sql, self.virtual = ident(self.name), hidden == 2
        self.type = "" if not kind or strict and fold(kind) == "any" else ident(kind)
        self.collate, self.expr, self.default = "", None, None
        for t, after in zip(definition[1:], definition[2:]):
            if fold(t) == "collate":
                self.collate = " COLLATE " + after
            elif fold(t) == "as" and hidden and isinstance(after, list):
                self.expr = after
        if notnull and default is not None:  # REPLACE puts this in place of NULL
            d = parse(default)
            if (len(d) == 1 and isinstance(d[0], str)
                    and not re.match(r"[0-9.']|x'|(null|true|false|current_(date|time|timestamp))$",
                                     fold(d[0]))):
                d = [literal(unquote(d[0]))]
            self.default = text(d)


class Table:
    def __init__(self, db, prefix, number, name, sql):
        self.db, self.prefix, self.number, self.name = db, prefix, number, name
        self.sql, self.own = ident(name), f"{prefix}{number}_"
        tokens = parse(sql)
        at = next(i for i, t in enumerate(tokens) if isinstance(t, list))
        strict = "strict" in map(fold, tokens[at:])
        self.autoincrement = "autoincrement" in map(fold, TOKEN.findall(sql))
        self.columns = [Column(info, d, strict) for info, d in
                        zip(db.execute(f"PRAGMA table_xinfo({self.sql})").fetchall(), split(tokens[at]))]
        self.by_name = {fold(c.name): c for c in self.columns}
        indexes = db.execute(f"PRAGMA index_list({self.sql})").fetchall()
        self.alias = None
        if all(i[3] != "pk" for i in indexes):
            self.alias = next((c for c in self.columns if c.pk), None)
        free = [r for r in ROWIDS if r not in self.by_name]
        if not free and not self.alias:
            sys.exit(f"tracking-sql: the rowid of {name} has no name")
        self.rowid = free[0] if free else self.alias.sql
        self.stored = [c for c in self.columns if not c.virtual and c is not self.alias]
        self.probed = set()
        self.lookups = [self.lookup(i[1]) for i in indexes if i[2]]

    def inputs(self, tokens):
        """The columns that an expression reads, also through generated ones."""
        found, todo = set(), [tokens]
        while todo:
            for c in map(self.by_name.get, names(todo.pop())):
                if c and c not in found:
                    found.add(c)
                    todo.append(c.expr or [])
        return found

    def lookup(self, index):
        """(statement that saves the row holding the new key, columns of the key).

        Computed keys come from a one-row probe table, which gives the new
        values the affinities and collations of the real columns.
        """
        sql, = self.db.execute("SELECT sql FROM sqlite_master WHERE type = 'index' AND name = ?",
                               (index,)).fetchone()
        terms, where = [], []
        if sql:
            tokens = unqualified(parse(sql))
            at = next(i for i, t in enumerate(tokens) if isinstance(t, list))
            terms, where = split(tokens[at]), tokens[at + 2:]
        tests, used = [f"({text(where)})"] if where else [], set()
        for n, cid, name, _, collation, key in self.db.execute(f"PRAGMA index_xinfo({ident(index)})").fetchall():
            if not key:
                continue
            expr = terms[n] if cid == -2 else [ident(name)]
            if fold(expr[-1]) in ("asc", "desc"):
                expr = expr[:-1]
            reads = self.inputs(expr)
            if cid == -2 or any(c.expr or c.default or c is self.alias for c in reads):
                guard = ""
                if (cid == -2 and where and self.alias not in self.inputs(where)
                        and not names(where) & set(ROWIDS)):
                    guard = " WHERE " + text(harmless(where))
                    reads |= self.inputs(where)
                self.probed |= reads
                value = f"(SELECT {text(harmless(expr))} FROM {self.own}probe{guard})"
            else:
                value = f"@{cid}@"
            used |= reads
            tests.append((f"({text(expr)}) COLLATE {ident(collation)} = ", value))
        return index, tests, used

    def finder(self, index, tests, value):
        def query(hint, value):
            terms = (t if isinstance(t, str) else
                     t[0] + (value(self.columns[int(t[1][1:-1])]) if t[1][0] == "@" else t[1])
                     for t in tests)
            return f"SELECT {self.rowid} FROM {self.sql} AS x{hint} WHERE " + " AND ".join(terms)

        hint = " INDEXED BY " + ident(index)
        try:
            self.db.execute("EXPLAIN " + query(hint, lambda c: "random()"))
        except sqlite3.OperationalError:
            hint = ""
        return f"INSERT INTO {self.own}touch {query(hint, value)};"

    def conflicts(self, rowid, value, lookups):
        """Statements that save the rows that a new row would collide with."""
        def final(c):
            if c is self.alias:
                return rowid
            return f"coalesce({value(c)}, ({c.default}))" if c.default else value(c)

        wanted = set().union(*(k[2] for k in lookups)) & self.probed
        sets = [f"{c.sql} = {final(c)}" for c in self.columns if c in wanted and not c.expr]
        fill = [f"UPDATE {self.own}probe SET {', '.join(sets)};"] if sets else []
        return fill + [self.finder(index, tests, value) for index, tests, _ in lookups]

    def rewritten_by(self, event, triggers):
        """Might the vendor's BEFORE triggers for this event write to this table?"""
        todo = [t for t in triggers if t.table == fold(self.name) and t.before and t.event == event]
        seen = set()
        while todo:
            for target in todo.pop().targets - seen:
                seen.add(target)
                todo += [t for t in triggers if t.table == target]
        return fold(self.name) in seen

    def chunks(self, width):
        values = ["+x." + c.sql for c in self.stored] or ["0"]
        values += ["0"] * (-len(values) % width)
        return enumerate(",".join(values[i:i + width]) for i in range(0, len(values), width))

    def statements(self, width, triggers):
        p, own, n, rowid = self.prefix, self.own, self.number, self.rowid

        def trigger(name, event, body, on=self.sql, when=""):
            return f"CREATE TRIGGER {own}{name} {event} ON {on}{when} BEGIN\n  " + "\n  ".join(body) + "\nEND"

        def unseen(r):
            return f" WHEN NOT EXISTS (SELECT 1 FROM {p}touched WHERE t = {n} AND r = {r})"

        def touch(row):
            return [f"INSERT INTO {own}touch VALUES ({row}.{rowid});"]

        def new(c):
            return "NEW." + c.sql

        def reloaded(c):
            return (f"iif(NEW.{c.sql} IS OLD.{c.sql} COLLATE BINARY, (SELECT {c.sql} FROM {self.sql} AS y "
                    f"WHERE {rowid} = OLD.{rowid}), NEW.{c.sql})")

        if any("probe" in t[1] for k in self.lookups for t in k[1] if isinstance(t, tuple)):
            columns = [f"{c.sql} {c.type}{c.collate}" + (f" AS ({text(harmless(c.expr))})" if c.expr else "")
                       for c in self.columns if c in self.probed]
            create = f"CREATE TABLE {own}probe ({', '.join([p + 'row'] + columns)})"
            try:
                self.db.execute(create.replace("TABLE", "TEMP TABLE", 1))
            except sqlite3.OperationalError:  # a collation or function that only the app has
                pass
            yield create
            yield f"INSERT INTO {own}probe DEFAULT VALUES"

        yield f"CREATE VIEW {own}touch (r) AS SELECT NULL WHERE 0"
        yield trigger("save", "INSTEAD OF INSERT", [f"INSERT INTO {p}touched VALUES ({n}, NEW.r);"] + [
            f"INSERT INTO {p}saved SELECT {n}, NEW.r, {k}, {values} FROM {self.sql} AS x WHERE x.{rowid} = NEW.r;"
            for k, values in self.chunks(width)], own + "touch", unseen("NEW.r"))

        # BEFORE INSERT sees -1 for a rowid not yet chosen; keys made from it need a forecast.
        forecast = []
        on_rowid = [k for k in self.lookups if self.alias in k[2]]
        if on_rowid:
            tops = [f"ifnull((SELECT max({rowid}) FROM {self.sql}), 0)"]
            if self.autoincrement:
                tops = [f"max({tops[0]}, ifnull((SELECT seq FROM sqlite_sequence "
                        f"WHERE name = {literal(self.name)}), 0))"]
                tops.append(f"max({tops[0]}, (SELECT max(r) FROM {p}touched WHERE t = {n}))")
            for top in tops:
                forecast += self.conflicts(f"iif(NEW.{rowid} = -1, {top} + 1, NEW.{rowid})", new, on_rowid)

        # The newest trigger fires first.  Where the vendor's can change the key of the
        # pending row, look again after them, which takes creating them anew.
        late = []
        mixed = [k for k in self.lookups if len(k[2]) > 1]
        if mixed and self.rewritten_by("update", triggers):
            late.append(trigger("late_update", "BEFORE UPDATE", self.conflicts(f"NEW.{rowid}", reloaded, mixed)))
        if forecast and self.rewritten_by("insert", triggers):
            late.append(trigger("late_insert", "BEFORE INSERT", forecast))
        if late:
            yield from late
            for t in triggers:
                if t.table == fold(self.name):
                    yield "DROP TRIGGER " + ident(t.name)
                    yield t.sql

        collisions = touch("NEW") + self.conflicts(f"NEW.{rowid}", new, self.lookups)
        yield trigger("insert", "BEFORE INSERT", collisions + forecast)
        yield trigger("update", "BEFORE UPDATE", touch("OLD") + collisions)
        yield trigger("delete", "BEFORE DELETE", touch("OLD"))
        yield trigger("inserted", "AFTER INSERT", [f"INSERT INTO {p}touched VALUES ({n}, NEW.{rowid});"],
                      when=unseen(f"NEW.{rowid}"))


class Trigger:
    def __init__(self, name, table, sql):
        self.name, self.table, self.sql = name, fold(table), sql
        tokens = parse(sql)[3:]
        words = [fold(t) for t in tokens]
        at = next(i for i, w in enumerate(words) if w in ("insert", "update", "delete"))
        self.event, self.before = words[at], "after" not in words[:at]
        self.targets = set()
        for i in range(at + 1, len(words) - 3):
            if words[i] in ("update", "into") or words[i - 1:i + 1] == ["delete", "from"]:
                target = tokens[i + (3 if words[i + 1] == "or" else 1)]
                if isinstance(target, str):
                    self.targets.add(fold(unquote(target)))


def union(selects):
    while len(selects) > 400:  # SQLite allows 500 terms
        selects = ["SELECT * FROM (%s)" % union(selects[i:i + 400]) for i in range(0, len(selects), 400)]
    return "\n  UNION ALL ".join(selects)


def script(db):
    schema = db.execute("SELECT type, name, tbl_name, sql FROM sqlite_master ORDER BY rowid").fetchall()
    p = "_trk_"
    while any(p in fold(row[3] or "") for row in schema):
        p += "x_"
    triggers = [Trigger(*row[1:]) for row in schema if row[0] == "trigger"]
    tables = [Table(db, p, n, name, sql) for n, (kind, name, _, sql) in enumerate(schema)
              if kind == "table" and not fold(name).startswith("sqlite_")]
    width = min(64, max([1] + [len(t.stored) for t in tables]))
    slots = [f"c{i}" for i in range(width)]

    yield "SAVEPOINT tracking"
    yield f"CREATE TABLE {p}touched (t INTEGER, r INTEGER, PRIMARY KEY (t, r)) WITHOUT ROWID"
    yield f"CREATE TABLE {p}saved (t, r, k, {', '.join(slots)})"
    for t in tables:
        yield from t.statements(width, triggers)
    versions = union([f"SELECT * FROM {p}saved"] + [
        f"SELECT s.t, s.r, {k}, {values} FROM {p}touched s CROSS JOIN {t.sql} x "
        f"WHERE s.t = {t.number} AND x.{t.rowid} = s.r"
        for t in tables for k, values in t.chunks(width)])
    # atan2 tells -0.0 from 0.0.
    identity = ", ".join(f"{c} COLLATE BINARY, typeof({c}), iif({c} = 0, atan2({c}, -1), 0)" for c in slots)
    cases = " ".join(f"WHEN {t.number} THEN {literal(t.name)}" for t in tables)
    label = f"CASE t {cases} END" if tables else "NULL"
    yield (f"CREATE VIEW edited_rows (table_name, row_id) AS SELECT {label}, r FROM (\n"
           f"SELECT DISTINCT t, r FROM ({versions})\nGROUP BY t, r, k, {identity} HAVING count(*) = 1)")
    yield "RELEASE tracking"


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("usage: tracking-sql DATABASE")
    try:
        connection = sqlite3.connect(Path(sys.argv[1]).resolve().as_uri() + "?mode=ro", uri=True)
        sys.stdout.buffer.write("".join(s + ";\n" for s in script(connection)).encode())
    except sqlite3.Error as err:
        sys.exit(f"tracking-sql: {err}")
EOF_PY
chmod +x /workspace/tracking-sql
