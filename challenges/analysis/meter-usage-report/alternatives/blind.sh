#!/usr/bin/env python3
import csv
from collections import Counter, defaultdict

readings = defaultdict(list)
for r in sorted(csv.DictReader(open("readings.csv")), key=lambda r: r["date"]):
    if r["kind"] == "actual" and "2024-01-01" <= r["date"] <= "2025-01-01":
        readings[r["serial"]].append(int(r["reading"]))
usage = Counter()
for meter in csv.DictReader(open("meters.csv")):
    values = readings[meter["serial"]]
    usage[meter["flat"]] += sum((b - a) % 10 ** int(meter["digits"]) for a, b in zip(values, values[1:]))
with open("usage.csv", "w") as f:
    csv.writer(f, lineterminator="\n").writerows([("flat", "kwh"), *sorted(usage.items())])
