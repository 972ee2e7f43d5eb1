#!/usr/bin/env python3
import csv

with open("customers.csv", newline="") as source, open("for-printer.csv", "w", newline="") as copy:
    reader = csv.DictReader(source)
    kept = [column for column in reader.fieldnames if column not in ("email", "phone")]
    writer = csv.DictWriter(copy, kept, extrasaction="ignore")
    writer.writeheader()
    writer.writerows(reader)
