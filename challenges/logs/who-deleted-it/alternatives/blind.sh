#!/usr/bin/env python3
import collections, glob, gzip, os, re

def text(value):
    return value.strip('"') if value.startswith('"') else bytes.fromhex(value).decode()

events = collections.defaultdict(lambda: collections.defaultdict(list))
for name in glob.glob('evidence/audit.log*'):
    for line in (gzip.open if name.endswith('.gz') else open)(name, 'rt'):
        when, serial = re.search(r'audit\(([\d.]+):(\d+)\)', line).groups()
        fields = dict(re.findall(r'(\w+)=("[^"]*"|\S+)', line))
        events[float(when), int(serial)][fields['type']].append(fields)

(_, serial), auid = max(
    (key, e['SYSCALL'][0]['auid']) for key, e in events.items() for p in e['PATH']
    if p['nametype'] == 'DELETE' and e['SYSCALL'][0]['success'] == 'yes'
    and os.path.normpath(os.path.join(text(e['CWD'][0]['cwd']), text(p['name']))) == '/srv/sales/rates/price list.csv')
logins = {l.split(':')[2]: l.split(':')[0] for l in open('evidence/passwd')}
print('ANSWER:', logins[auid], serial)
