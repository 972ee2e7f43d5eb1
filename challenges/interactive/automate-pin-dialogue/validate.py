import json
from pathlib import Path

from pytest_unixbench.kit import Dice, plant, same


def attempt(sandbox, seed, *, state=(), old="314159", new="0271828", outcome=()):
    """Run change-pin on a door in that state. `outcome` is all that may change in the door."""
    dice = Dice(f"hidden {seed}")
    name, store = dice.word(), dice.token()
    door = {"pin": "314159", "operator": None, "firmware": "new", "refusals": 0} | dict(state)
    tool = (Path(__file__).parent / "private/lockctl.py.in").read_text().replace("@STORE@", store)
    folder = plant(
        sandbox, {"lockctl": tool, store: json.dumps({name: door})}, user="dev", mode=0o755
    )
    command = f"PATH={folder}:$PATH ./change-pin {name} {old} {new} < /dev/null"
    ran = sandbox.run(command, user="dev", cwd="/workspace", timeout=90)
    assert not ran.timed_out, "change-pin hangs"
    same(json.loads(sandbox.read_text(f"{folder}/{store}"))[name], door | dict(outcome), "the door")
    changed = "pin" in outcome
    assert (ran.exit_code == 0) == changed, (
        f"the PIN was {'' if changed else 'not '}changed, but change-pin exits with {ran.exit_code}"
    )


def test_a_plain_change(sandbox, seed):
    attempt(sandbox, seed, outcome={"pin": "0271828"})


def test_firmware_is_declined(sandbox, seed):
    attempt(sandbox, seed, state={"firmware": "old"}, outcome={"pin": "0271828"})


def test_another_operator_is_left_alone(sandbox, seed):
    attempt(sandbox, seed, state={"operator": Dice(f"operator {seed}").logins(1)[0]})


def test_a_wrong_pin_is_tried_once(sandbox, seed):
    attempt(sandbox, seed, old="999999", outcome={"refusals": 1})


def test_a_new_pin_that_is_refused(sandbox, seed):
    attempt(sandbox, seed, new="123")
