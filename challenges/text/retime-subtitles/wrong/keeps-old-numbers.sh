#!/usr/bin/python3
import re
from pathlib import Path


def times(text):
    stamps = re.findall(r"(\d\d):(\d\d):(\d\d),(\d{3})", text)
    return [((int(h) * 60 + int(m)) * 60 + int(s)) * 1000 + int(ms) for h, m, s, ms in stamps]


def stamp(ms):
    return f"{ms // 3600000:02}:{ms // 60000 % 60:02}:{ms // 1000 % 60:02},{ms % 1000:03}"


cuts = []
for start, end in sorted(times(line) for line in open("cuts.txt") if "-->" in line):
    if cuts and start <= cuts[-1][1]:
        cuts[-1][1] = max(cuts[-1][1], end)
    else:
        cuts.append([start, end])


def moved(time):
    return time - sum(min(time, end) - start for start, end in cuts if start < time)


kept = []
for block in Path("talk.srt").read_text().strip().split("\n\n"):
    number, timing, text = block.split("\n", 2)
    start, end = map(moved, times(timing))
    if end > start:
        kept.append(f"{number}\n{stamp(start)} --> {stamp(end)}\n{text}\n\n")
Path("talk-cut.srt").write_text("".join(kept))
