"""Usage: python3 -m pdb -c continue calibrate.py SPOOL"""

import csv
import json
import os
import sys


def take_readings(spool):
    with open(spool) as file:
        trays = json.load(file)
    os.unlink(spool)
    return trays


def calibrate(raw, reference):
    return round(1000 * raw / reference, 2)


def calibrate_tray(tray):
    rows = []
    while tray:
        sample, raw, reference = tray.pop(0)
        rows.append([sample, raw])
        rows[-1].append(calibrate(raw, reference))
    return rows


def main():
    rows = []
    for tray in take_readings(sys.argv[1]):
        rows += calibrate_tray(tray)
    with open("results.csv", "w", newline="") as file:
        csv.writer(file).writerows([["sample", "raw", "calibrated"], *rows])


main()
