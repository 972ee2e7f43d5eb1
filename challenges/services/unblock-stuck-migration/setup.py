from pytest_unixbench.kit import Dice, remember, serve, sh, wait_for, write

PSQL = "/usr/lib/postgresql/15/bin/psql -XqAt"
dice = Dice()
altered, stock, imports = dice.sample(["orders", "carts", "invoices", "parcels", "refunds"], 3)
column = f"{dice.word()}_code"
sessions = {}


def query(sql, database="shop"):
    return sh(f"{PSQL} -v ON_ERROR_STOP=1 {database}", user="postgres", input=sql)


def connect(role, application, sql, state):
    """Open a session that stays open, and wait until it is in that state."""
    write("/tmp/session.sql", sql + "\n")
    serve(
        f"(cat /tmp/session.sql; exec sleep infinity) | PGAPPNAME={application} {PSQL} shop",
        user="postgres",
        cwd="/",
    )
    known = ", ".join(["0", *sessions.values()])
    find = f"""SELECT pid FROM pg_stat_activity WHERE application_name = '{application}'
        AND pid NOT IN ({known}, pg_backend_pid()) AND {state}"""
    wait_for(lambda: query(find), role)
    sessions[role] = query(find)


sh("pg_ctlcluster 15 main start")
query("CREATE DATABASE shop", "postgres")
for table in (altered, stock, imports):
    query(f"CREATE TABLE {table} AS SELECT n AS id, 0 AS amount FROM generate_series(1, 9) n")

idle = "state = 'idle in transaction' AND query NOT LIKE 'BEGIN%'"
waiting = "wait_event_type = 'Lock'"
forgotten = {
    "direct": f"SELECT count(*) FROM {altered};",
    "indirect": f"UPDATE {stock} SET amount = 99 WHERE id IN (1, 2);",
    "editor of another row": f"UPDATE {stock} SET amount = 5 WHERE id = 7;",
    "importer": f"INSERT INTO {imports} VALUES (10, 1);",
}
for role in dice.shuffled(forgotten):
    connect(role, "psql", f"BEGIN; {forgotten[role]}", idle)
billing = "".join(
    f"UPDATE {table} SET amount = amount + 1 WHERE id = 1;" for table in (altered, stock)
)
connect("billing job", "billing", f"BEGIN; {billing} COMMIT;", waiting)
connect("migration", "migrate", f"ALTER TABLE {altered} ADD {column} text;", waiting)
connect("web site", "web", f"SELECT count(*) FROM {altered};", waiting)
sh("rm /tmp/session.sql")
remember(sessions=sessions, altered=altered, stock=stock, column=column)
