#!/usr/bin/env python3
import collections, glob, json, re

causes = {}
for name in glob.glob('pods/*.log'):
    request = None
    for line in ''.join(json.loads(l)['log'] for l in open(name)).splitlines():
        if m := re.match(r'([A-Z]+) request (\S+)', line):
            request = m[2] if m[1] == 'ERROR' else None
        # Indented causes belong to suppressed exceptions.
        elif request and (m := re.match(r'(?:Caused by: )?(\w+(?:\.[\w$]+)+)', line)):
            causes[request] = m[1]
print('ANSWER:', *collections.Counter(causes.values()).most_common(1)[0])
