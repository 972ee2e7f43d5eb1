from pytest_unixbench.kit import Dice, remember, write

dice = Dice()
words = dice.words(14)
stores, products = [word.title() for word in words[:6]], [f"{word} tea" for word in words[6:]]
rows, best = [], []
for store in stores:
    totals = dict(zip(products, dice.sample(range(40, 200), len(products)), strict=True))
    winner = max(totals, key=totals.get)
    best.append((store, winner, str(totals[winner])))
    for product, left in totals.items():
        while left:
            # The best seller goes in a few large sales, so counting rows misleads.
            units = min(left, dice.randint(10, 25) if product == winner else dice.randint(1, 12))
            rows.append(f"{dice.moment():%F},{store},{product},{units}\n")
            left -= units
write("sales.csv", "date,store,product,units\n" + "".join(sorted(rows)))
remember(best=best)
