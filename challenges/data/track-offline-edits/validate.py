import json

from pytest_unixbench.kit import plant


def test_unseen_databases(sandbox, after, facts, seed):
    assert (after / "tracking-sql").exists(), "there is no tracking-sql"
    # In the sandbox, so that the verdict rests on the SQLite that the agent had.
    folder = plant(sandbox, {"crew.py": facts["crew"]}, user="dev")
    # Five workloads, so that the audit has run every one that an agent can meet.
    job = json.dumps({"seed": seed % 5, "schemas": facts["schemas"]}).encode()
    ran = sandbox.run("python3 -I crew.py", user="dev", cwd=folder, input=job, timeout=110)
    if ran.stdout.strip() != "no fault":
        raise AssertionError(ran.stdout or f"tracking broke: {ran.stderr[-300:]}")
