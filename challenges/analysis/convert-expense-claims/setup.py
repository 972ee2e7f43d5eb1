from collections import Counter
from datetime import date, timedelta

from pytest_unixbench.kit import Dice, remember, write

dice = Dice()
monday = date(2024, 1, 1) + timedelta(weeks=dice.randrange(44))
days = [monday + timedelta(days=number) for number in range(42)]
# Units quoted, and their usual price in ten-thousandths of a euro.
currencies = {"USD": (1, 9200), "GBP": (1, 11700), "SEK": (10, 8800), "JPY": (100, 6100)}
in_force, published = {}, []
for currency, (units, usual) in currencies.items():
    holidays = dice.sample(days[1:], 3)
    for day in days:
        if day.weekday() < 5 and day not in holidays:
            rate = usual + dice.randint(-200, 200)
            published.append(f"{day},{currency},{units},{rate / 10_000:.4f}\n")
        in_force[day, currency] = units, rate
write("rates.csv", "date,currency,units,eur\n" + "".join(sorted(published, reverse=True)))

employees, owed, rows = dice.people(12), Counter(), []
for claim in range(1001, 1241):
    employee, day, currency = (
        dice.choice(employees),
        dice.choice(days),
        dice.choice([*currencies, "EUR"]),
    )
    units, rate = in_force.get((day, currency), (1, 10_000))
    for revision in range(1, dice.choice([1, 1, 1, 2, 3]) + 1):
        # Round sums often convert to exactly half a cent.
        cents = dice.choice([dice.randint(300, 40_000), 5000, 15_000]) * units
        status = dice.choice(["approved"] * 4 + ["rejected", "pending"])
        rows.append(f"C{claim},{revision},{employee},{day},{currency},{cents / 100:.2f},{status}\n")
    if status == "approved":
        owed[employee] += (cents // units * rate + 5000) // 10_000
write(
    "claims.csv",
    "claim,revision,employee,date,currency,amount,status\n" + "".join(dice.shuffled(rows)),
)
remember(cents=owed)
