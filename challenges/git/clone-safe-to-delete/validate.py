import shlex
from pathlib import Path

from pytest_unixbench.kit import Dice, lines, plant

PRIVATE = Path(__file__).parent / "private"
STATUS = {"delete": "0", "keep": "1"}
BATCH = 24


def test_every_clone_is_judged_rightly(sandbox, seed):
    dice = Dice(seed)
    cases = [line.split(" | ", 2) for line in lines(PRIVATE / "cases.txt")]
    rest = dice.shuffled(cases[3:])
    batches = [cases[:3]] + [rest[start : start + BATCH] for start in range(0, len(rest), BATCH)]
    env = {"BENCH": plant(sandbox, {"log": ""}, user="dev"), "NAME": " ".join(dice.words(2))}
    for batch in batches:
        script = (PRIVATE / "bench.sh").read_text()
        script += "".join(f"ask {shlex.quote(steps)}\n" for _, _, steps in batch)
        ran = sandbox.run(script, user="dev", env=env, timeout=800)
        results = ran.stdout.splitlines()
        for (verdict, what, _), result in zip(batch, results, strict=False):
            status, state = result.split()
            assert status == STATUS[verdict], (
                f"can-delete exited with {status}, not {STATUS[verdict]}, for a clone with {what}"
            )
            assert state == "intact", f"can-delete changed files, given a clone with {what}"
        assert len(results) == len(batch), f"a test clone could not be made: {ran.stderr[-300:]}"
