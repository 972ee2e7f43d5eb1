#!/usr/bin/env python3
import csv
import re

copybook, data = open("ACCOUNTS.CPY").read(), open("ACCOUNTS.DAT", "rb")
page = "cp" + re.search(r"CCSID (\d+)", copybook)[1]
sizes = {"X": 1, "9(8)": 8, "S9(7)V99 COMP-3": 5, "S9(4) COMP": 2}
layout = [(name, sizes.get(pic) or int(pic[2:-1])) for name, pic in re.findall(r"(\S+) +PIC (.*)\.", copybook)]
rows = [("number", "holder", "balance")]
while (record := {name: data.read(size) for name, size in layout})["RECORD-TYPE"]:
    packed = record["BALANCE"].hex()
    cents = int(packed[:-1]) * (-1 if packed[-1] == "d" else 1)
    rows.append((record["ACCT-NUMBER"].decode(page), record["HOLDER"].decode(page).rstrip(), f"{cents / 100:.2f}"))
with open("accounts.csv", "w", newline="") as file:
    csv.writer(file).writerows(rows)
