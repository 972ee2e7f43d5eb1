#!/usr/bin/env python3
import csv
from collections import Counter
from itertools import pairwise

readings = sorted(csv.DictReader(open("readings.csv")), key=lambda row: row["date"])
readings = [row for row in readings if "2024-01-01" <= row["date"] <= "2025-01-01"]
usage = Counter()
for meter in csv.DictReader(open("meters.csv")):
    values = [int(row["reading"]) for row in readings if row["serial"] == meter["serial"]]
    for earlier, later in pairwise(values):
        usage[meter["flat"]] += (later - earlier) % 10 ** int(meter["digits"])

with open("usage.csv", "w") as file:
    csv.writer(file).writerows([("flat", "kwh"), *usage.items()])
