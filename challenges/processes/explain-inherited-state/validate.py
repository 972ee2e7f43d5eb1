from pathlib import Path

from pytest_unixbench.kit import plant

FAMILY = (Path(__file__).parent / "private/family.c").read_text()
RECORD = """set -e; gcc -w -pthread -o family family.c
    env --default-signal sh record trace "$PWD/family" "$SEED" < /dev/null"""


def test_it_tells_what_each_program_found(before, after, sandbox, seed):
    tool = after / "inherited"
    assert tool.is_file(), "inherited is missing"
    assert tool.stat().st_mode & 0o100, "inherited is not executable"
    files = {"family.c": FAMILY, "record": (before / "record").read_text()}
    folder = plant(sandbox, files, user="dev")
    env = {"SEED": str(seed % 2**31)}
    ran = sandbox.run(RECORD, user="dev", cwd=folder, env=env, timeout=120)
    if ran.exit_code:
        raise RuntimeError(f"no trace could be made: {ran.stderr}")
    truth = [line.split("\t") for line in ran.stdout.splitlines()]
    sandbox.run(["rm", "family", "family.c"], user="dev", cwd=folder)

    ran = sandbox.run(["/workspace/inherited", f"{folder}/trace"], user="dev", timeout=120)
    told = [" ".join(line.split()) for line in ran.stdout.splitlines() if line.strip()]
    assert told, f"inherited prints nothing: {ran.stderr[-200:]}"
    for line, (scene, found) in zip(told, truth, strict=False):
        assert line == found, f"after {scene}, the program found `{found}`, not `{line:.300}`"
    assert len(told) == len(truth), f"the trace has {len(truth)} execs, not {len(told)}"
