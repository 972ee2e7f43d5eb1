#!/usr/bin/env python3
"""Place each warm spell in a fridge and in true time by matching temperature blips to door openings."""
import csv, glob
from collections import Counter, defaultdict
from datetime import datetime

def rows(path):
    return list(csv.reader(open(path)))[1:]

def minute(s):
    return int(datetime.fromisoformat(s + ':00+00:00').timestamp()) // 60

doors = [(minute(t) // 10, f) for t, f, _ in rows('records/doors.csv')]
spells = []
for path in sorted(glob.glob('records/loggers/*.csv')):
    temp = {}  # by ten-minute slot, which also drops repeated days
    for t, v in rows(path):
        v = float(v)
        temp[minute(t) // 10] = (v - 32) / 1.8 if v > 30 else v
    for start in sorted(temp):
        if not temp[start] > 8 >= temp.get(start - 1, 0):
            continue
        end = start
        while temp.get(end, 0) > 8:
            end += 1
        blips = [s for s in range(start - 144, end + 144)
                 if s in temp and temp[s] - temp.get(s - 1, 99) > .55]
        votes = Counter((f, d - s) for s in blips for d, f in doors if abs(d - s) <= 300)
        (fridge, shift), n = votes.most_common(1)[0]
        print(path, fridge, f'clock {shift * 10:+} min, {n}/{len(blips)} blips match')
        spells.append((fridge, (start + shift) * 10 + 5, (end + shift) * 10 + 5))

since, warm = {}, defaultdict(int)
for t, lot, fridge, scan in rows('records/stock.csv'):
    if scan == 'in':
        since[lot, fridge] = minute(t)
    else:
        entered = since.pop((lot, fridge))
        for f, a, b in spells:
            if f == fridge:
                warm[lot] += max(0, min(b, minute(t)) - max(a, entered))
lots = sorted(lot for lot, m in warm.items() if m > 60)
with open('destroy.txt', 'w') as out:
    out.writelines(lot + '\n' for lot in lots)
print(len(lots), 'lots to destroy')
