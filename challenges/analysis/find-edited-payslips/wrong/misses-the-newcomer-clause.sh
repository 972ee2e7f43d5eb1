#!/usr/bin/env python3
"""Measures each clause that the residuals point to, and fits their worth without the outliers."""
import csv
from collections import Counter, defaultdict
from datetime import datetime, timedelta

HOUR, DAY = timedelta(hours=1), timedelta(days=1)
FLAT = {"evening", "alone", "short notice", "away", "acting up", "newcomer", "anniversary"}
parse = datetime.fromisoformat


def read(name):
    return list(csv.DictReader(open(f"payroll/{name}.csv")))


def week(day):
    return str(day - day.weekday() * DAY)


staff = {row["employee"]: row for row in read("staff")}
holidays = {row["date"] for row in read("holidays")}
units, crews, worked, first_day = defaultdict(Counter), defaultdict(dict), {}, {}
for row in read("shifts"):
    name, start, end = row["employee"], parse(row["start"]), parse(row["end"])
    day = start.date()
    if not row["cancelled"]:
        worked[name, day] = crews[row["site"], day][name] = start, end, row
        if staff[name]["hired"] > "2024":
            first_day.setdefault(name, day)
    elif start - parse(row["cancelled"]) < 48 * HOUR:
        units[name, week(day)]["cancelled"] += (end - start) / HOUR
for (name, day), (start, end, row) in worked.items():
    slip, hours, crew = units[name, week(day)], (end - start) / HOUR, crews[row["site"], day]
    others = [other for other in crew if other != name]
    halves = [start + step * HOUR / 2 for step in range(int(hours * 2))]
    rested = worked.get((name, day - DAY), [None, start - DAY])[1] + 11 * HOUR
    slip["hours"] += hours
    slip["overtime"] = max(0, slip["hours"] - 40)
    slip["long"] += max(0, hours - 10)
    slip["minimum"] += max(0, 3 - hours)
    slip["holiday"] += hours * (str(day) in holidays)
    slip["evening"] += sum(half.hour >= 20 for half in halves) / 2
    slip["rest"] += sum(half < rested for half in halves) / 2
    slip["alone"] += sum(not any(crew[o][0] <= h < crew[o][1] for o in others) for h in halves) / 2
    slip["seventh"] += hours * all((name, day - back * DAY) in worked for back in range(7))
    if day.weekday() == 6:
        slip["sunday"] += hours
        slip["sundays"] += hours * all((name, day - back * DAY) in worked for back in (7, 14, 21))
    slip["short notice"] += start - parse(row["booked"]) < 24 * HOUR
    slip["away"] += row["site"] != staff[name]["home_site"]
    unled = all(staff[one]["role"] != "supervisor" for one in crew)
    slip["acting up"] += unled and name == min(crew, key=lambda one: staff[one]["hired"])
for name, row in staff.items():
    if row["hired"] < "2024":
        units[name, week(parse(row["hired"]).date().replace(year=2024))]["anniversary"] = 1

slips, rates = {}, defaultdict(list)
for row in read("rates"):
    rates[row["employee"]].append((row["from"], float(row["hourly_rate"])))
for row in read("payslips"):
    name, monday = row["employee"], row["week_starting"]
    rate = max(entry for entry in rates[name] if entry[0] <= monday)[1]
    terms = {key: n * (1 if key in FLAT else rate) for key, n in (+units[name, monday]).items()}
    slips[row["slip"]] = terms, float(row["gross"])


def fit(weights):
    """Weighted least squares, by Gauss-Jordan elimination."""
    rows = defaultdict(Counter)
    for number, (terms, gross) in slips.items():
        for key, value in terms.items():
            for other, factor in [*terms.items(), ("gross", gross)]:
                rows[key][other] += weights[number] * value * factor
    for pivot, row in rows.items():
        for key, other in rows.items():
            factor = other[pivot] / row[pivot] if key != pivot else 0
            other.subtract({column: factor * value for column, value in row.items()})
    return {key: row["gross"] / row[key] for key, row in rows.items()}


weights = dict.fromkeys(slips, 1)
for _ in range(9):
    worth = fit(weights)
    excess = {
        number: gross - sum(worth[key] * value for key, value in terms.items())
        for number, (terms, gross) in slips.items()
    }
    weights = {number: 1 / (0.01 + abs(left)) ** 1.5 for number, left in excess.items()}
print("ANSWER:", ", ".join(number for number, left in excess.items() if left > 1))
