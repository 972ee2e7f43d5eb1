from pathlib import Path

SHIFT = (Path(__file__).parent / "private/shift.py").read_text()


def test_jobs_are_held_and_carry_on(sandbox, seed):
    for name in ("pause", "resume"):
        ran = sandbox.run(["test", "-x", name, "-a", "-s", name], user="ops")
        assert ran.exit_code == 0, f"{name} is not an executable file"
    ran = sandbox.run(["python3", "-", str(seed)], user="ops", input=SHIFT, timeout=280)
    assert ran.exit_code == 0, ran.stderr.strip().rpartition("\n")[2] or "the commands are too slow"
