import json

from pytest_unixbench.kit import Dice, private, write

dice = Dice()
states = [(None, "new"), (None, "old"), (dice.logins(1)[0], "new")]
doors = {
    name: {
        "pin": str(dice.randint(100_000, 999_999)),
        "operator": operator,
        "firmware": firmware,
        "refusals": 0,
    }
    for name, (operator, firmware) in zip(dice.words(3), states, strict=True)
}
write("doors.json", json.dumps(doors, indent=2), owner="dev")
write("/usr/local/bin/lockctl", private("lockctl.py.in", STORE="/workspace/doors.json"), mode=0o755)
