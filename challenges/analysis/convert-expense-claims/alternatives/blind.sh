#!/usr/bin/env python3
import csv
from collections import defaultdict
from decimal import ROUND_HALF_UP, Decimal

rates = list(csv.DictReader(open("rates.csv")))
claims = sorted(csv.DictReader(open("claims.csv")), key=lambda c: int(c["revision"]))
owed = defaultdict(Decimal)
for claim in {c["claim"]: c for c in claims}.values():
    if claim["status"] != "approved":
        continue
    amount = Decimal(claim["amount"])
    if claim["currency"] != "EUR":
        known = [r for r in rates if r["currency"] == claim["currency"] and r["date"] <= claim["date"]]
        rate = max(known, key=lambda r: r["date"])
        amount = amount * Decimal(rate["eur"]) / Decimal(rate["units"])
    owed[claim["employee"]] += amount.quantize(Decimal("0.01"), ROUND_HALF_UP)
with open("owed.csv", "w") as f:
    out = csv.writer(f, lineterminator="\n")
    out.writerow(["employee", "eur"])
    out.writerows(row for row in sorted(owed.items()) if row[1] > 0)
