from pathlib import Path

SITES = 150


def test_every_site_is_moved_safely(sandbox, seed):
    simulator = (Path(__file__).parent / "private/simulate.py").read_text()
    # Generous, for programs that search a site's every state in each run.
    ran = sandbox.run(f"python3 - {seed} {SITES}", user="dev", input=simulator, timeout=1700)
    verdict = (ran.stdout.strip() or ran.stderr.strip()).rpartition("\n")[2]
    assert verdict == "all sites passed", verdict or "rollover.py ended the program"
