#!/usr/bin/env python3
import glob, gzip, re
from collections import Counter, defaultdict
from datetime import datetime, timedelta
from statistics import median
from types import SimpleNamespace

account, day = re.search(r'Account: (\S+)\s+Disputed day: (\S+)', open('ticket.txt').read()).groups()
nodes = dict(re.findall(r'([\d.]+) (edge-\w+)', open('edge/README').read()))

# Lines that the shipper sent again differ only in their time: keep the first.
lines = {}
for path in sorted(glob.glob('edge/*/*.log.gz')):
    node = path.split('/')[1]
    for line in gzip.open(path, 'rt'):
        t, client, acct, file, n, secs, ending, source = fields = line.split()
        lines.setdefault((node, *fields[1:]), SimpleNamespace(
            node=node, time=datetime.fromisoformat(t[:-1]), client=client, account=acct, file=file,
            bytes=int(n), secs=float(secs), done=ending == 'done', source=source,
            peer=nodes.get(client.split(':')[0])))
log = list(lines.values())

# A file's size is the figure that most nodes agree on.
votes = defaultdict(Counter)
for _, file, n in {(r.node, r.file, r.bytes) for r in log if r.done}:
    votes[file][n] += 1
size = {f: max(c, key=lambda n: (c[n], n >= 2**32, -n)) for f, c in votes.items()}

# From some point on, one node logs a running total for each connection.
previous, totals_since = {}, {}
for r in log:
    r.before = previous.get((r.node, r.client), 0)
    previous[r.node, r.client] = r.bytes
    if r.done and r.before and r.bytes - r.before == size[r.file]:
        totals_since.setdefault(r.node, r.time)
for r in log:
    if r.done:  # this also undoes the 32-bit wrap on another node
        r.bytes = size[r.file]
    elif r.node in totals_since and r.time >= totals_since[r.node]:
        r.bytes -= r.before

# A peer transfer is logged at both ends at once, which shows up a wrong clock.
served = {(r.peer, r.account, r.file, r.secs): r for r in log if r.peer}
gaps = defaultdict(list)
for r in log:
    other = served.get((r.node, r.account, r.file, r.secs))
    if r.source == 'peer' and other:
        gaps[r.node].append((other.time - r.time).total_seconds())
skew = {n: timedelta(seconds=median(g)) for n, g in gaps.items()}

billed = [r for r in log if r.account == account and not r.peer
          and str((r.time + skew[r.node]).date()) == day]
print('Clock corrections:', {n: str(s) for n, s in skew.items() if s})
print('Running totals since:', {n: str(t) for n, t in totals_since.items()})
print('ANSWER:', sum(r.bytes for r in billed))
