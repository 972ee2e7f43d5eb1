#!/usr/bin/env python3
# Each opening of a door shows as a jump in temperature, which tells where and when a logger was.
import csv
from collections import Counter, defaultdict
from datetime import datetime


def rows(name):
    return list(csv.reader(open(f"records/{name}.csv")))[1:]


def tick(time):
    return int(datetime.fromisoformat(time + "Z").timestamp()) // 600


doors = defaultdict(set)
for time, fridge, _ in rows("doors"):
    doors[fridge].add(tick(time))

warm = defaultdict(set)
for issued_for, logger in rows("fridges"):
    read = {tick(time): float(value) for time, value in rows(f"loggers/{logger}")}
    read = {t: (value - 32) / 1.8 if value > 30 else value for t, value in read.items()}
    jumps = {t for t in read if read[t] - read.get(t - 1, 99) > 0.6}
    ahead = max(range(-100, 101), key=lambda by: sum(t + by in jumps for t in doors[issued_for]))
    for t in (t for t in read if read[t] > 8):
        nearby = {jump - ahead for jump in jumps if abs(jump - t) < 144}
        fridge = issued_for
        warm[fridge].add(t - ahead)

entered, minutes = {}, Counter()
for time, lot, fridge, scan in rows("stock"):
    if scan == "in":
        entered[lot] = tick(time)
    else:
        minutes[lot] += 10 * sum(entered[lot] <= t < tick(time) for t in warm[fridge])
with open("destroy.txt", "w") as output:
    output.writelines(f"{lot}\n" for lot in minutes if minutes[lot] > 60)
