from pathlib import Path

SCENES = (Path(__file__).parent / "private/scenes.py").read_text()


def test_predictions_come_true(after, sandbox, seed):
    tool = after / "fallout"
    assert tool.is_file(), "fallout is missing"
    assert tool.stat().st_mode & 0o100, "fallout is not executable"
    ran = sandbox.run(["python3", "-", str(seed)], user="ops", input=SCENES, timeout=280)
    assert ran.exit_code == 0, ran.stderr.strip().rpartition("\n")[2] or "fallout takes too long"
