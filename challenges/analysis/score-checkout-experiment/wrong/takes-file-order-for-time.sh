#!/usr/bin/env python3
import csv
import json
from collections import defaultdict
from datetime import datetime

owner = {row["device"]: row["customer"] for row in csv.DictReader(open("devices.csv"))}
staff = {row["customer"] for row in csv.DictReader(open("customers.csv")) if row["email"].lower().endswith("@example.com")}
views, paid = defaultdict(list), defaultdict(list)
for view in map(json.loads, open("views.jsonl")):
    if view["experiment"] == "checkout" and view["device"] in owner:
        views[owner[view["device"]]].append((view["time_ms"] / 1000, view["variant"]))
for order in csv.DictReader(open("orders.csv")):
    if order["status"] == "paid":
        paid[order["customer"]].append(datetime.fromisoformat(order["placed"]).timestamp())

result = defaultdict(lambda: {"customers": 0, "converted": 0})
for customer, seen in views.items():
    if customer in staff or len({variant for _, variant in seen}) > 1:
        continue
    first, variant = seen[0]
    result[variant]["customers"] += 1
    result[variant]["converted"] += any(0 <= placed - first <= 72 * 3600 for placed in paid[customer])
with open("result.json", "w") as file:
    json.dump(result, file)
