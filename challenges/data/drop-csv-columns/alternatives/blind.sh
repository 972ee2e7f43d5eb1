#!/usr/bin/env python3
import csv

with open("customers.csv", newline="") as f:
    rows = list(csv.reader(f))
keep = [i for i, name in enumerate(rows[0]) if name not in ("email", "phone")]
with open("for-printer.csv", "w", newline="") as f:
    csv.writer(f, lineterminator="\n").writerows([row[i] for i in keep] for row in rows)
