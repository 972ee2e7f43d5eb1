# Runs before the agent. Draw names and values from the seed, so that no answer can be remembered.
from pytest_unixbench.kit import Dice, remember, write

dice = Dice()
rows, total = ["id,status,amount"], 0
for number in range(1, 31):
    status = "cancelled" if number % 7 == 0 else dice.choice(["paid", "shipped"])
    amount = dice.randrange(5, 500)
    rows.append(f"{number},{status},{amount}")
    total += amount * (status != "cancelled")
write("orders.csv", "\n".join(rows) + "\n")
remember(total=total)
