import json

from pytest_unixbench.kit import Dice, plant, same, unchanged


def alone(plan, request):
    rates, devices = plan["rates"] | request.get("agreed_rates", {}), request.get("devices", 0)
    goods = rates["seat"] * request["seats"] + rates["device"] * devices
    percent = 20 * request.get("charity", False) + 5 * (request["seats"] >= 100)
    extras = sum(plan["fees"]) + request.get("support", 0) + rates["device"] * devices // 10
    return goods - goods * percent // 100 + extras


def test_a_hidden_batch(sandbox, seed):
    dice = Dice(f"hidden {seed}")
    plans = {
        name: {
            "rates": {"seat": dice.randint(500, 900), "device": device},
            "fees": [dice.randint(100, 900)],
        }
        for name, device in zip(dice.words(3), (4015, 6520, 8999), strict=True)
    }
    requests = []
    for number in range(60):
        optional = {
            "agreed_rates": {dice.choice(["seat", "device"]): dice.randint(200, 400)},
            "support": dice.randint(1000, 5000),
            "charity": True,
            "devices": dice.randint(1, 3),
        }
        request = {
            "id": f"q{number}",
            "plan": dice.choice(list(plans)),
            "seats": dice.randint(2, 150),
        }
        requests.append(request | dict(dice.sample(list(optional.items()), dice.randint(0, 4))))
    batch = "".join(json.dumps(request) + "\n" for request in requests)
    folder = plant(sandbox, {"plans": json.dumps(plans), "requests": batch})
    ran = sandbox.run(f"python3 quote.py {folder}/plans {folder}/requests", cwd="/workspace")
    assert ran.exit_code == 0, f"quote.py fails: {ran.stderr[-300:]}"
    wanted = [f"{request['id']} {alone(plans[request['plan']], request)}" for request in requests]
    same(ran.stdout.splitlines(), wanted, "the output for another batch", ordered=True)


def test_the_data_is_unchanged(before, after):
    unchanged(before, after, "plans.json", "batch.jsonl")
