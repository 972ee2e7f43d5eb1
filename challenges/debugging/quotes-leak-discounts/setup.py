import json

from pytest_unixbench.kit import Dice, write

dice = Dice()
plans = {
    name: {
        "rates": {"seat": dice.randint(500, 900), "device": dice.randint(4000, 9000)},
        "fees": [dice.randint(100, 900)],
    }
    for name in dice.words(2)
}
requests = [
    {"id": name, "plan": dice.choice(list(plans)), "seats": dice.randint(2, 90)}
    for name in dice.words(12)
]
requests[2]["agreed_rates"] = {"seat": dice.randint(200, 400)}
requests[6]["charity"] = True
write("plans.json", json.dumps(plans, indent=2) + "\n")
write("batch.jsonl", "".join(json.dumps(request) + "\n" for request in requests))
