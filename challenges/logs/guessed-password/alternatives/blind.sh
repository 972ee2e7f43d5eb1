#!/usr/bin/env python3
import collections, glob, gzip, re

failures, accounts = collections.Counter(), collections.defaultdict(set)
for name in sorted(glob.glob('logs/auth.log*'), reverse=True):
    for line in (gzip.open if name.endswith('.gz') else open)(name, 'rt'):
        m = re.search(r'(?:repeated (\d+) times: \[ )?(Failed|Accepted) password for (.*) from (\S+) port \d+ ssh2\]?$', line)
        if not m:
            continue
        times, result, account, address = m.groups()
        if result == 'Failed':
            failures[address] += int(times or 1)
            accounts[address].add(account)
        elif len(accounts[address]) > 2:
            print('ANSWER:', account, address, failures[address])
