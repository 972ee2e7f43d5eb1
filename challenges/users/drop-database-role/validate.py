import json
from pathlib import Path

OBSERVE = (Path(__file__).parent / "private/observe.sql").read_text()


def query(sandbox, statement):
    ran = sandbox.run(["psql", "-XAtc", statement, "company"], user="postgres")
    assert ran.exit_code == 0, f"the database does not answer: {ran.stderr}"
    return ran.stdout.split()


def test_the_role_is_gone(sandbox, facts):
    assert facts["leaver"] not in query(sandbox, "SELECT rolname FROM pg_roles"), (
        "the leaver's role still exists"
    )


def test_warehouse_owns_what_the_leaver_owned(sandbox, facts):
    leaver = facts["leaver"]
    owners = query(
        sandbox,
        f"""SELECT nspowner::regrole FROM pg_namespace WHERE nspname = '{leaver}'
        UNION SELECT relowner::regrole FROM pg_class WHERE oid = ANY ('{{{leaver}.rates,
            reports.sales, reports.headcount, reports.month_2024_01, reports.month_2024_02
        }}'::regclass[])
        UNION SELECT proowner::regrole FROM pg_proc WHERE oid = ANY (ARRAY[
            'reports.commission(text, int)', 'reports.close_month(text)']::regprocedure[])""",
    )
    assert owners == ["warehouse"], f"the leaver's objects belong to {', '.join(owners)}"


def test_nobody_can_tell(sandbox, facts):
    ran = sandbox.run(facts["observe"], user="postgres", input=OBSERVE, timeout=100)
    assert ran.exit_code == 0, f"ordinary statements now fail: {ran.stderr:.300}"
    seen = json.loads(ran.stdout)
    faults = [
        f"{what} {seen.get(what, 'nothing'):.80}, not {result:.80}"
        for what, result in sorted(facts["seen"].items())
        if seen.get(what) != result
    ]
    assert not faults, (
        "after new orders, territories, rates and tables, and closing the month 2031_07: "
        + "; ".join(faults[:3])
    )
