import csv

from pytest_unixbench.kit import Dice, remember, sh

dice = Dice()
columns = ["id", "address", *dice.shuffled(["name", "email", "phone", "tier"]), "note"]
customers = [
    {
        "id": f"{number:05}",
        "address": f"{dice.randint(1, 99)} {dice.word().title()} Road"
        + ", Flat 2" * (number % 3 == 0),
        "name": name,
        "email": name.lower().replace(" ", ".") + "@example.com",
        "phone": f"555-01{number:02}",
        "tier": dice.choice(["gold", "silver", "basic"]),
        "note": dice.choice(["", "", "large print", 'mark it "personal"', "side door\nring twice"]),
    }
    for number, name in enumerate(dice.people(dice.randint(60, 90)), 1)
]
with open("customers.csv", "w", newline="") as file:
    writer = csv.DictWriter(file, columns, lineterminator="\n")
    writer.writeheader()
    writer.writerows(customers)
sh("chown dev: customers.csv")
kept = [column for column in columns if column not in ("email", "phone")]
remember(rows=[kept] + [[customer[column] for column in kept] for customer in customers])
