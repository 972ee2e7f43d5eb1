#!/usr/bin/env python3
import csv
from collections import Counter
from decimal import ROUND_HALF_EVEN, Decimal

rates = sorted(csv.DictReader(open("rates.csv")), key=lambda rate: rate["date"])
claims = sorted(csv.DictReader(open("claims.csv")), key=lambda claim: int(claim["revision"]))
owed = Counter()
for claim in {claim["claim"]: claim for claim in claims}.values():
    if claim["status"] != "approved":
        continue
    amount = Decimal(claim["amount"])
    if claim["currency"] != "EUR":
        quotes = [rate for rate in rates if rate["currency"] == claim["currency"]]
        rate = [rate for rate in quotes if rate["date"] <= claim["date"]][-1]
        amount = amount * Decimal(rate["eur"]) / int(rate["units"])
    owed[claim["employee"]] += amount.quantize(Decimal("0.01"), ROUND_HALF_EVEN)

with open("owed.csv", "w") as file:
    csv.writer(file).writerows([("employee", "eur"), *owed.items()])
