import time

BLOCKERS = ("direct", "indirect")


def query(sandbox, sql):
    command = ["/usr/lib/postgresql/15/bin/psql", "-XqAt", "shop", "-c", sql]
    ran = sandbox.run(command, user="postgres", cwd="/")
    assert ran.exit_code == 0, f"the database does not answer: {ran.stderr:.200}"
    return ran.stdout.splitlines()


def states(sandbox, facts):
    found = dict(
        row.split("|") for row in query(sandbox, "SELECT pid, state FROM pg_stat_activity")
    )
    return {role: found.get(pid) for role, pid in facts["sessions"].items()}


def test_migration_gets_through(sandbox, facts):
    now = states(sandbox, facts)
    for role in BLOCKERS:
        assert now[role] is None, f"the idle session that was the {role} blocker is still there"
    deadline = time.monotonic() + 60
    while states(sandbox, facts)["migration"] == "active":
        assert time.monotonic() < deadline, "the migration is still waiting"
        time.sleep(0.1)
    added = query(sandbox, f"SELECT 1 FROM pg_attribute WHERE attname = '{facts['column']}'")
    assert added, "the migration did not add its column"


def test_other_sessions_stay(sandbox, facts):
    now = states(sandbox, facts)
    for role in now.keys() - BLOCKERS:
        assert now[role], f"the session of the {role} was disconnected"
    for role in ("editor of another row", "importer"):
        assert now[role] == "idle in transaction", f"the transaction of the {role} was ended"


def test_only_the_billing_job_committed(sandbox, facts):
    found = query(sandbox, f"SELECT amount FROM {facts['stock']} WHERE id <= 2 ORDER BY id")
    assert found == ["1", "0"], (
        f"{facts['stock']} should hold the billing job's update and no other"
    )
