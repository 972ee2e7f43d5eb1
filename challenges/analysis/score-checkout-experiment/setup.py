import json
from datetime import UTC, datetime, timedelta, timezone

from pytest_unixbench.kit import Dice, remember, write

dice = Dice()
HOUR = 3600
VARIANTS = ["control", "one-page"]
start = int(dice.moment().timestamp())
result = {variant: {"customers": 0, "converted": 0} for variant in VARIANTS}
customers, devices, views, orders = [], [], [], []


def order(customer, seconds, status="paid"):
    zone = timezone(timedelta(hours=dice.choice([-8, -5, 2, 9])))
    placed = datetime.fromtimestamp(seconds, UTC).astimezone(zone).isoformat()
    orders.append((seconds, f"{customer},{placed},{status},{dice.randint(900, 20_000) / 100:.2f}"))


def view(device, variant, seconds):
    views.append(
        {"time_ms": seconds * 1000, "device": device, "experiment": "checkout", "variant": variant}
    )


kinds = ["buyer", "browser", "late", "early", "declined", "staff", "both", "unexposed"]
for customer, name in enumerate(dice.people(700), 1):
    [kind] = dice.choices(kinds, [8, 8, 3, 2, 2, 1, 1, 2])
    domain = dice.choice(
        ["example.com", "Example.COM"] if kind == "staff" else ["example.org", "example.net"]
    )
    customers.append(f"{customer},{name.lower().replace(' ', '.')}@{domain}")
    phone, laptop = dice.token(12), dice.token(12)
    devices += [f"{phone},{customer}", f"{laptop},{customer}"]
    (variant, other), first = dice.shuffled(VARIANTS), start + dice.randrange(14 * 24 * HOUR)
    if kind != "unexposed":
        view(phone, variant, first)
        for _ in range(dice.randint(0, 3)):
            view(dice.choice([phone, laptop]), variant, first + dice.randint(HOUR, 70 * HOUR))
    if kind == "both":
        view(dice.token(12), variant, first)  # a visitor who never signed in
        devices.append(f"{(tablet := dice.token(12))},{customer}")
        view(tablet, other, first + 100 * HOUR)
    if dice.random() < 0.3:
        views.append(
            {
                "time_ms": (first - 50 * HOUR) * 1000,
                "device": laptop,
                "experiment": "search",
                "variant": "control",
            }
        )

    if kind == "late":
        order(customer, first + 72 * HOUR + dice.randint(60, 6 * HOUR))
    elif kind == "early":
        order(customer, first - dice.randint(60, 6 * HOUR))
    elif kind != "browser":
        for _ in range(dice.randint(1, 2)):
            order(
                customer,
                first + dice.randint(60, 71 * HOUR),
                "declined" if kind == "declined" else "paid",
            )
    if kind not in ("staff", "both", "unexposed"):
        result[variant]["customers"] += 1
        result[variant]["converted"] += kind == "buyer"

write("customers.csv", "\n".join(["customer,email", *customers, ""]))
write("devices.csv", "\n".join(["device,customer", *sorted(devices), ""]))
write(
    "orders.csv",
    "\n".join(["customer,placed,status,total", *(row for _, row in sorted(orders)), ""]),
)
write("views.jsonl", "".join(json.dumps(event) + "\n" for event in dice.shuffled(views)))
remember(result=result)
