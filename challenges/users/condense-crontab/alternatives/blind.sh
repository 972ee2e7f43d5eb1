#!/usr/bin/env python3
# Per command: list every maximal line that starts nothing extra, then find a minimum cover.
import calendar, os
os.chdir('/workspace')
def field(text, lo, hi):
    out = set()
    for item in text.split(','):
        span, _, step = item.partition('/')
        ends = [lo, hi] if span == '*' else [int(v) for v in span.split('-')]
        out.update(range(ends[0], ends[-1] + 1, int(step or 1)))
    return out
# Days are bit sets: 7 weekdays per day of the month, 31 days per month.
SIZE = 31 * 7; FULL = (1 << SIZE) - 1; YEAR = (1 << 12 * SIZE) - 1
COLUMN = sum(1 << 7 * d for d in range(31))
REAL = sum((1 << 7 * calendar.monthrange(2024, m + 1)[1]) - 1 << m * SIZE for m in range(12))
def days(dom, dow):
    a = sum(127 << 7 * (d - 1) for d in field(dom, 1, 31))
    b = sum(COLUMN << w for w in {w % 7 for w in field(dow, 0, 7)})
    return a & b if '*' in (dom[0], dow[0]) else a | b
def starts(lines):
    out = {}
    for mi, h, dom, mon, dow in lines:
        when = sum(days(dom, dow) << (m - 1) * SIZE for m in field(mon, 1, 12)) & REAL
        for t in ((a, b) for a in field(mi, 0, 59) for b in field(h, 0, 23) if when):
            out[t] = out.get(t, 0) | when
    return out
def read(name):
    jobs = {}
    for l in open(name):
        if l.strip() and not l.lstrip().startswith('#'):
            *spec, command = l.rstrip('\n').split(None, 5)
            jobs.setdefault(command, []).append(spec)
    return jobs
def spell(values, whole=None):
    values, runs = sorted(values), []
    if len(values) == whole: return '*'
    for v in values:
        if runs and runs[-1][1] == v - 1: runs[-1][1] = v
        else: runs.append([v, v])
    return ','.join(str(a) if a == b else '%d-%d' % (a, b) for a, b in runs)
def starred(values, whole):
    return '*' if len(values) == whole else ','.join(filter(None, ['*/%d' % whole, spell(values[1:])]))
def meets(sets):
    found = set()
    for s in set(sets): found |= {s} | {s & f for f in found}
    return found
def day_fields(ok):
    rows = {d: ok >> 7 * (d - 1) & 127 for d in range(1, 32)}
    week = lambda w: [i for i in range(7) if w >> i & 1]
    for w in meets(rows.values()) - {0}:
        D, W = [d for d in rows if rows[d] & w == w], week(w)
        if w == 127: yield spell(D, 31), '*'
        elif D[0] == 1: yield starred(D, 31), spell(W)
        elif W[0] == 0: yield spell(D), starred(W, 7)
    D, W = [d for d in rows if rows[d] == 127], [w for w in range(7) if ok >> w & COLUMN == COLUMN]
    if D and W: yield spell(D), spell(W)
def condense(lines):
    want = starts(lines)
    minutes, hours = sorted({m for m, _ in want}), sorted({h for _, h in want})
    offset = {t: i * 12 * SIZE for i, t in enumerate(want)}
    subsets = lambda xs: ([x for i, x in enumerate(xs) if k >> i & 1] for k in range(1, 1 << len(xs)))
    found = {}
    for M in subsets(minutes):
        by_hour = {h: YEAR for h in hours}
        for h in hours:
            for m in M: by_hour[h] &= want.get((m, h), 0)
        for year in meets(by_hour.values()) - {0}:
            H = [h for h in hours if by_hour[h] & year == year]
            months = [(year | ~REAL) >> m * SIZE & FULL for m in range(12)]
            for dom, dow in {f for ok in meets(months) for f in day_fields(ok)}:
                d = days(dom, dow)
                mon = [m + 1 for m in range(12) if months[m] & d == d]
                spec = spell(M, 60), spell(H, 24), dom, spell(mon, 12), dow
                found[sum(v << offset[t] for t, v in starts([spec]).items())] = spec
    sets = []
    for s in sorted(found, key=int.bit_count, reverse=True):
        if s and not any(s & t == s for t in sets): sets.append(s)
    # Group the starts by which lines cover them.
    cells = [(sum(v << offset[t] for t, v in want.items()), 0)] if want else []
    for i, s in enumerate(sets):
        cells = [c for cell, by in cells for c in ((cell & s, by | 1 << i), (cell & ~s, by)) if c[0]]
    def cover(needs, k):
        if not needs: return []
        used = apart = 0
        for by in needs:
            if not by & used: used |= by; apart += 1
        if apart > k: return None
        for i in range(len(sets)):
            if needs[0] >> i & 1 and (rest := cover([by for by in needs if not by >> i & 1], k - 1)) is not None:
                return [found[sets[i]]] + rest
    needs = sorted((by for _, by in cells), key=int.bit_count)
    return next(c for k in range(len(lines) + 1) if (c := cover(needs, k)) is not None)
jobs = read('crontab.txt')
with open('condensed.txt', 'w') as f:
    for command in sorted(jobs):
        for spec in condense(jobs[command]): print(*spec, command, file=f)
result = read('condensed.txt')
assert all(starts(jobs[c]) == starts(result.get(c, [])) for c in jobs)
print('condensed.txt: %d job lines' % sum(map(len, result.values())))
