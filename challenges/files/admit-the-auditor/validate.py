import json
from pathlib import Path

from pytest_unixbench.kit import unchanged

PROBE = (Path(__file__).parent / "private/access.py").read_text()
COMPANY = "/workspace/company"
JOBS = {"ledgerbot": "ledger", "bankbot": "statements", "paybot": "payroll"}


def measure(sandbox, facts):
    ran = sandbox.run(["python3", "-", "auditor", *facts["others"]], input=PROBE)
    assert ran.exit_code == 0, f"access could not be measured: {ran.stderr[-200:]}"
    return json.loads(ran.stdout)


def compare(path, now, then, facts):
    for name in facts["others"]:
        assert now[name] == then[name], f"{name} has {now[name]} on {path}, not {then[name]}"
    auditor = now["auditor"]
    if f"{path}/".startswith(f"{COMPANY}/finance/"):
        is_folder = not Path(path).suffix
        assert auditor[0] == "r", f"the auditor cannot read {path}"
        assert auditor[1] == "-", f"the auditor can write to {path}"
        assert auditor[2] == "x" or not is_folder, f"the auditor cannot enter {path}"
    elif path == COMPANY:
        assert auditor == "--x", f"the auditor has {auditor} on {path}, and only needs to pass"
    else:
        assert auditor[:2] == "--", f"the auditor has {auditor} on {path}, outside finance"


def test_contents_and_owners_are_kept(before, after):
    unchanged(before, after, "jobs")
    for old in (before / "company").rglob("*"):
        name = str(old.relative_to(before))
        new = after / name
        if old.is_symlink():
            assert new.is_symlink(), f"{name} is no longer a link"
            assert new.readlink() == old.readlink(), f"{name} leads elsewhere"
            continue
        if old.is_file():
            unchanged(before, after, name)
        assert (new.owner(), new.group()) == (old.owner(), old.group()), f"{name} has a new owner"
        assert new.stat().st_mode >> 9 == old.stat().st_mode >> 9, (
            f"the setuid, setgid or sticky bit of {name} has changed"
        )


def test_the_schedule_is_kept(sandbox):
    schedule = sandbox.read_text("/etc/cron.d/finance").splitlines()
    assert schedule == [
        f"{minute} 2 * * * {name} /workspace/jobs/{name}" for minute, name in enumerate(JOBS, 10)
    ], "/etc/cron.d/finance has changed"


def test_access_to_what_exists(sandbox, facts):
    access = measure(sandbox, facts)
    for path, then in sorted(facts["access"].items()):
        assert path in access, f"{path} is gone"
        compare(path, access[path], then, facts)


def test_access_to_what_the_jobs_write(sandbox, facts):
    existing = measure(sandbox, facts)
    for name in JOBS:
        ran = sandbox.run(["sh", "-c", f"/workspace/jobs/{name}"], user=name)
        assert ran.exit_code == 0, f"the job of {name} fails: {ran.output}"
    access = measure(sandbox, facts)
    for path in sorted(access.keys() - existing.keys()):
        where, _, run = path.partition("/run-")
        first_run = f"{where}/run-1{run.lstrip('0123456789')}"
        compare(path, access[path], facts["access"][first_run], facts)
