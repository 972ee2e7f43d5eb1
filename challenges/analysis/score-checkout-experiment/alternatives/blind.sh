#!/usr/bin/env python3
import csv
import json
from collections import defaultdict
from datetime import datetime

owner = {r["device"]: r["customer"] for r in csv.DictReader(open("devices.csv"))}
staff = {r["customer"] for r in csv.DictReader(open("customers.csv")) if r["email"].lower().endswith("@example.com")}
paid, views = defaultdict(list), defaultdict(list)
for r in csv.DictReader(open("orders.csv")):
    if r["status"] == "paid":
        paid[r["customer"]].append(datetime.fromisoformat(r["placed"]).timestamp())
for view in map(json.loads, open("views.jsonl")):
    if view["experiment"] == "checkout" and view["device"] in owner:
        views[owner[view["device"]]].append((view["time_ms"] / 1000, view["variant"]))

result = {v: {"customers": 0, "converted": 0} for v in ("control", "one-page")}
for customer, seen in views.items():
    if customer in staff or len({variant for _, variant in seen}) > 1:
        continue
    first, variant = min(seen)
    result[variant]["customers"] += 1
    result[variant]["converted"] += any(0 <= t - first <= 72 * 3600 for t in paid[customer])
with open("result.json", "w") as f:
    json.dump(result, f)
