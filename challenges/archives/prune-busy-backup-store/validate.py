from pathlib import Path

from pytest_unixbench.kit import unchanged

HISTORIES = 200


def test_client_is_untouched(before, after):
    unchanged(before, after, "client.py")


def test_safe_and_thorough_among_running_jobs(sandbox, seed):
    simulator = (Path(__file__).parent / "private/simulate.py").read_text()
    ran = sandbox.run(f"python3 - {seed} {HISTORIES}", user="dev", input=simulator, timeout=110)
    verdict = (ran.stdout.strip() or ran.stderr.strip()).rpartition("\n")[2]
    assert verdict == f"all {HISTORIES} histories passed", verdict or "prune ended the program"
