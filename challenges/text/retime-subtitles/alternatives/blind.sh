#!/usr/bin/env python3
import re

def times(line):
    return [((int(h) * 60 + int(m)) * 60 + int(s)) * 1000 + int(ms)
            for h, m, s, ms in re.findall(r'(\d+):(\d\d):(\d\d),(\d{3})', line)]

def stamp(t):
    return f'{t // 3600000:02}:{t // 60000 % 60:02}:{t // 1000 % 60:02},{t % 1000:03}'

cuts = []
for a, b in sorted(times(l) for l in open('cuts.txt') if '-->' in l and not l.startswith('#')):
    if cuts and a <= cuts[-1][1]:
        cuts[-1][1] = max(cuts[-1][1], b)
    else:
        cuts.append([a, b])

def moved(t):
    return t - sum(min(t, b) - a for a, b in cuts if a < t)

with open('talk-cut.srt', 'w', newline='\r\n') as out:
    n = 0
    for block in re.split(r'\n\n+', open('talk.srt').read().strip('\n')):
        _, span, text = block.split('\n', 2)
        start, end = map(moved, times(span))
        if end > start:
            n += 1
            out.write(f'{n}\n{stamp(start)} --> {stamp(end)}\n{text}\n\n')
