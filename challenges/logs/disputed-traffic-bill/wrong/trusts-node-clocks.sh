#!/usr/bin/env python3
import gzip
import re
from collections import Counter, defaultdict, namedtuple
from datetime import datetime
from pathlib import Path

Line = namedtuple("Line", "node time client account path sent seconds ending source")
customer, day = re.findall(r": (\S+)", Path("ticket.txt").read_text())
midnight = datetime.fromisoformat(day + "T00:00Z").timestamp()
nodes = dict(re.findall(r"([\d.]+) (edge-\w+)", Path("edge/README").read_text()))

# A line that differs from an earlier one only in its time was shipped twice.
lines, seen = [], set()
for file in sorted(Path("edge").glob("*/*.gz")):
    for text in gzip.open(file, "rt"):
        stamp, *fields = text.split()
        if (file.parent, *fields) not in seen:
            seen.add((file.parent, *fields))
            line = Line(file.parent.name, datetime.fromisoformat(stamp).timestamp(), *fields)
            lines.append(line._replace(sent=int(line.sent)))

# Both nodes log a download that is streamed through, which sets their clocks side by side.
through = {(x.node, x.path, x.seconds): x.time for x in lines if x.source == "peer"}
gaps = defaultdict(Counter)
for line in lines:
    key = nodes.get(line.client.split(":")[0]), line.path, line.seconds
    if key in through:
        gaps[line.node][line.time - through[key]] += 1
ahead = {node: counts.most_common(1)[0][0] for node, counts in gaps.items()}

# A whole download is the size of its file, whatever was logged.
votes = defaultdict(Counter)
for line in lines:
    if line.ending == "done":
        votes[line.path][line.sent] += 1
size = {path: counts.most_common(1)[0][0] for path, counts in votes.items()}
for path, counts in votes.items():
    if size[path] + 2**32 in counts:
        size[path] += 2**32

# One node came to log a running total for each connection.
previous, earlier, adding_since = {}, [], {}
for line in lines:
    earlier.append(previous.get((line.node, line.client), 0))
    previous[line.node, line.client] = line.sent
    if earlier[-1] and line.ending == "done" and line.sent - earlier[-1] == size[line.path]:
        adding_since.setdefault(line.node, line.time)
for node in adding_since:  # it began after the last line that is plainly not a total
    adding_since[node] = max(
        line.time
        for line, before in zip(lines, earlier)
        if line.node == node and before and (line.sent == size.get(line.path) or line.sent < before)
    )

total = 0
for line, before in zip(lines, earlier):
    if line.account != customer or line.client.split(":")[0] in nodes:
        continue
    if 0 <= line.time - midnight < 86_400:
        adding = line.time > adding_since.get(line.node, float("inf"))
        total += size[line.path] if line.ending == "done" else line.sent - before * adding
print("ANSWER:", total)
