import base64
import shlex
from pathlib import Path

from pytest_unixbench.kit import Dice, lines, plant, same

PRIVATE = Path(__file__).parent / "private"
BATCH = 17


def parts(state):
    sections = ("\n" + base64.b64decode(state).decode("latin-1")).split("\n#the ")[1:]
    return {title: rest for title, *rest in (section.splitlines() for section in sections)}


def test_hooks_do_what_tidying_by_hand_does(sandbox, seed):
    dice = Dice(seed)
    cases = [line.split(" | ", 1) for line in lines(PRIVATE / "cases.txt")]
    rest = dice.shuffled(cases[3:])
    batches = [cases[:3]] + [rest[start : start + BATCH] for start in range(0, len(rest), BATCH)]
    env = {"BENCH": plant(sandbox, {"log": ""}, user="dev"), "KEY": dice.word()}
    for batch in batches:
        script = (PRIVATE / "bench.sh").read_text()
        script += "".join(f"compare {shlex.quote(steps)}\n" for _, steps in batch)
        states = sandbox.run(script, user="dev", env=env, timeout=600).stdout.splitlines()
        for (what, _), by_hand, hooked in zip(batch, states[::2], states[1::2], strict=True):
            assert by_hand, f"git does not manage {what} even without hooks"
            assert hooked, f"with the hooks, git wrongly failed or succeeded in {what}"
            found = parts(hooked)
            for title, expected in parts(by_hand).items():
                same(found[title], expected, f"after {what}, the {title}", ordered=True)
