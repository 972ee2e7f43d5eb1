from pytest_unixbench.kit import Dice, private, remember, write

dice = Dice()
skus = [f"K{number}" for number in dice.sample(range(10_000, 100_000), 4000)]
faulty = dice.choice(skus[100:])
weights = dice.sample(range(1, 10), 7)
rows = ["sku\tname\tbarcode\tcount"]
for sku in skus:
    digits = dice.choices(range(10), k=7)
    check = sum(digit * weight for digit, weight in zip(digits, weights, strict=True))
    barcode = "".join(map(str, digits)) + str((check + (sku == faulty)) % 10)
    rows.append(f"{sku}\t{dice.word()}\t{barcode}\t{dice.randrange(500)}")
write("stock.tsv", "\n".join(rows) + "\n")
write("/usr/local/bin/import-stock", private("import-stock.in", WEIGHTS=weights), mode=0o755)
remember(sku=faulty)
