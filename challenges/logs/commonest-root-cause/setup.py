import json
from datetime import timedelta

from pytest_unixbench.kit import Dice, remember, write

dice = Dice()
classes = [f"com.example.{word}.{word.title()}Exception" for word in dice.words(6)]
wrapper, winner, *rivals = classes
count = dice.randint(40, 60)


def trace(cause):
    """The root cause is the last at the margin. What is suppressed has causes of its own."""
    chain = [*dice.sample([wrapper, rivals[0]], dice.randint(0, 2)), cause]
    text = []
    for depth, name in enumerate(chain):
        text += ["Caused by: " * bool(depth) + f"{name}: {dice.word()} failed"]
        text += [
            f"\tat com.example.{word}.Main.run(Main.java:{dice.randint(9, 400)})"
            for word in dice.words(2)
        ]
    if dice.random() < 0.4:
        text += ["\tSuppressed: java.io.IOException: close", f"\tCaused by: {rivals[1]}: gone"]
    return text


events = [("ERROR", winner)] * count + [("WARN", rivals[2])] * (count * 2)
events += [("ERROR", rival) for rival in rivals for _ in range(count - dice.randint(3, 9))]
events += [("INFO", None)] * 400
words = {"ERROR": "failed", "WARN": "will be retried", "INFO": "done"}
pods = {f"checkout-{dice.token(5)}": [] for _ in range(3)}
now = dice.moment().replace(hour=0)
for level, cause in dice.shuffled(events):
    now += timedelta(seconds=dice.randint(1, 90))
    entry = [f"{level} request {dice.token(8)} {words[level]}", *(trace(cause) if cause else [])]
    dice.choice(list(pods.values())).extend(
        {"time": now.isoformat(), "log": f"{line}\n"} for line in entry
    )
for name, records in pods.items():
    write(f"pods/{name}.log", "".join(json.dumps(record) + "\n" for record in records))
remember(answer=f"{winner} {count}")
