#!/usr/bin/env python3
import csv
from collections import Counter, defaultdict

sold = defaultdict(Counter)
for row in csv.DictReader(open("sales.csv")):
    sold[row["store"]][row["product"]] += int(row["units"])
with open("best-sellers.csv", "w") as f:
    out = csv.writer(f, lineterminator="\n")
    out.writerow(["store", "product", "units"])
    out.writerows([store, *units.most_common(1)[0]] for store, units in sold.items())
