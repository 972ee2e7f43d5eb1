#!/usr/bin/env python3
import re
from pathlib import Path

NEW = "4.7.2"
poms = {p: p.read_text() for p in Path("shop").rglob("pom.xml")}


def mask(text):
    """Blank out comments and exclusions, keeping the offsets."""
    return re.sub(r"<!--.*?-->|<exclusions>.*?</exclusions>", lambda m: " " * len(m[0]), text, flags=re.S)


def versions(text):
    for dep in re.finditer(r"<dependency>.*?</dependency>", text, re.S):
        if ">com.example.net<" in dep[0] and ">http-client<" in dep[0]:
            yield from re.compile(r"<version>(.*?)</version>").finditer(text, *dep.span())


masked = {p: mask(text) for p, text in poms.items()}
used = [m[1] for text in masked.values() for m in versions(text)]
# A property may be raised only if nothing else refers to it.
own = {v for v in used if v.startswith("${") and used.count(v) == sum(t.count(v) for t in masked.values())}
for path, text in poms.items():
    spans = [m.span(1) for m in versions(masked[path]) if m[1] not in own]
    for prop in own:
        spans += [m.span(1) for m in re.finditer(f"<{re.escape(prop[2:-1])}>([^<]*)", masked[path])]
    for start, end in sorted(spans, reverse=True):
        text = text[:start] + NEW + text[end:]
    if spans:
        path.write_text(text)
