from pytest_unixbench.kit import same

PSQL = ["/usr/lib/postgresql/15/bin/psql", "-XqAt", "-v", "ON_ERROR_STOP=1", "-d", "shop"]


def as_admin(sandbox, sql):
    ran = sandbox.run([*PSQL, "-c", sql], user="postgres", cwd="/")
    assert ran.exit_code == 0, f"the database is not as it should be: {ran.stderr:.200}"
    return ran.stdout.splitlines()


def as_analyst(sandbox, facts, sql):
    login = ["-h", "127.0.0.1", "-U", facts["analyst"]]
    return sandbox.run([*PSQL, *login, "-c", sql], env={"PGPASSWORD": facts["password"]})


def test_reads_present_and_future_tables(sandbox, facts):
    schema = facts["SCHEMA"]
    future = ["public.added_later", f"{schema}.added_later"]
    as_admin(
        sandbox,
        f"SET ROLE {facts['OWNER']};"
        + "".join(f"CREATE TABLE {name} (id int);" for name in future),
    )
    tables = ["orders", "schema_migrations", f"{schema}.invoices", *future]
    queries = [
        "SELECT id, email, city FROM public.customers",
        *(f"TABLE {name}" for name in tables),
    ]
    ran = as_analyst(sandbox, facts, ";".join(queries))
    assert ran.exit_code == 0, f"the analyst cannot read every table: {ran.stderr:.200}"


def test_hashes_are_hidden(sandbox, facts):
    view = f"{facts['SCHEMA']}.{facts['VIEW']}"
    for query in ("SELECT password_hash FROM public.customers", f"SELECT credential FROM {view}"):
        assert not as_analyst(sandbox, facts, query).stdout.strip(), (
            f"the analyst gets the hashes with {query}"
        )


def test_cannot_write(sandbox, facts):
    who, schemas = facts["analyst"], f"('public', '{facts['SCHEMA']}')"
    writable = as_admin(
        sandbox,
        f"""SELECT relname FROM pg_class WHERE relnamespace::regnamespace::text IN {schemas}
            AND relkind IN ('r', 'v') AND has_table_privilege('{who}', oid, 'INSERT, UPDATE, DELETE, TRUNCATE')
        UNION SELECT nspname FROM pg_namespace WHERE nspname IN {schemas}
            AND has_schema_privilege('{who}', oid, 'CREATE')""",
    )
    assert not writable, f"the analyst may write to {', '.join(writable)}"


def test_the_rest_is_unchanged(sandbox, facts):
    same(as_admin(sandbox, facts["query"]), facts["state"], "the database")
