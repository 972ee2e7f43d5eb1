#!/usr/bin/env python3
import glob, gzip, re
from datetime import datetime

pool = re.search(r'^pool shop\n((?:[ \t].*\n)+)', open('balancer/balancer.conf').read(), re.M)[1]
up = set(re.findall(r'server (\S+)', pool))
events = []
for name in sorted(glob.glob('balancer/balancer.log*'), reverse=True):
    for line in (gzip.open if name.endswith('.gz') else open)(name, 'rt'):
        if m := re.search(r'Server shop/(\S+) is (UP|DOWN)', line):
            events.append((datetime.fromisoformat(line.split()[0]).timestamp(), m[1], m[2]))

total = previous = 0
for when, server, state in sorted(events, key=lambda e: e[0]):
    if not up:
        total += when - previous
    previous = when
    (up.add if state == 'UP' else up.discard)(server)
assert up, 'the logs end during an outage'
print('ANSWER:', round(total))
