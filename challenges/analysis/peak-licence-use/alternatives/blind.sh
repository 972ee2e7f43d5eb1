#!/usr/bin/env python3
import csv

rows = list(csv.DictReader(open("sessions.csv")))


def seats(time):
    return len({r["user"] for r in rows if r["start"] <= time < (r["end"] or "9999")})


peak = max(sorted({r["start"] for r in rows}), key=seats)
print(f"ANSWER: {seats(peak)} at {peak}")
