# The general rules came from sliding each of the drafts' phrases across the end of a line.
cat > format-notice <<'PROGRAM'
#!/usr/bin/python3
import sys
import re
import unicodedata

MONTHS = "January|February|March|April|May|June|July|August|September|October|November|December"
# No line break falls between a word like the first and one like the second.
PAIRS = {
    "date": (r"\d{1,2}", rf"({MONTHS})\W*"),
    "unit": (r"[\d.]*\d", r"([kMGT]B|ms)\W*"),
    "title": (r"(Dr|Mr|Ms|Mrs)\.", r"[A-Z].*"),
    "reference": (r"[Ss]ection", r"\d.*"),
    "zone": (r"\d\d:\d\d", r"UTC\W*"),
    "money": (r"EUR|USD", r"\d.*"),
    "mailbox": (r".*", r"From"),
    "dash": (r".*", r"-"),
    "link": (r".*", r"\[\d+\]\W*"),
}


def columns(text):
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)


def wrap(text, room, rules):
    chunks, previous = [], None
    for word in text.split():
        if previous and any(
            re.fullmatch(PAIRS[rule][0], previous) and re.fullmatch(PAIRS[rule][1], word)
            for rule in rules
        ):
            chunks[-1] += " " + word
        else:
            chunks.append(word)
        previous = word
    rows = [[]]
    for chunk in chunks:
        if rows[-1] and columns(" ".join([*rows[-1], chunk])) > room:
            rows.append([])
        rows[-1].append(chunk)
    # A short word is not left alone on the last line.
    if len(rows) > 1 and columns(" ".join(rows[-1])) < 5 and len(rows[-2]) > 1:
        rows[-1].insert(0, rows[-2].pop())
    return [" ".join(row) for row in rows]


def render(draft, width, rules):
    links, blocks = [], []

    def cite(match):
        if match[2] not in links:
            links.append(match[2])
        return f"{match[1]} [{links.index(match[2]) + 1}]"

    def hanging(marks, texts):
        indent = max(map(len, marks)) + 1
        return [
            ("" if place else mark + " ").rjust(indent) + row
            for mark, text in zip(marks, texts)
            for place, row in enumerate(wrap(text, width - indent, rules))
        ]

    draft = re.sub(r"\[([^][]+)\]\((\S+?)\)", cite, draft)
    for block in filter(str.strip, re.split(r"\n\s*\n", draft.strip())):
        if block.startswith("# "):
            rows = wrap(block[2:], width, rules)
            rows.append("=" * max(map(columns, rows)))
        elif block.startswith("* "):
            items = re.split(r"(?m)^\* ", block)[1:]
            rows = hanging(["  *"] * len(items), items)
        elif re.match(r"\d+\. ", block):
            items = re.split(r"(?m)^\d+\. ", block)[1:]
            rows = hanging([f"{n + 1}." for n in range(len(items))], items)
        else:
            rows = wrap(block, width, rules)
        blocks.append(rows)
    if links:
        blocks.append(hanging([f"[{n + 1}]" for n in range(len(links))], links))
    return "\n".join("".join(row + "\n" for row in rows) for rows in blocks)
PROGRAM
python3 - >> format-notice <<'PROBE'
from urllib.request import urlopen

url = open("README").read().split()[-1]


def ask(text):
    return urlopen(url, text.encode()).read().decode().splitlines()


width = next(n for n in range(20, 200) if len(ask("x" * (n - 6) + " yyyyyy")) > 1)
examples = {
    "date": "12 March", "unit": "20 GB", "title": "Dr. Fern", "reference": "section 4",
    "zone": "10:30 UTC", "money": "EUR 30", "mailbox": "closed. From", "dash": "open -",
    "link": "page [1]",
}
rules = [
    rule
    for rule, pair in examples.items()
    if ask(f"{'x' * (width - pair.index(' ') - 1)} {pair} and so forth")[1].startswith(pair)
]
print(f"\n\nsys.stdout.write(render(sys.stdin.read(), {width}, {rules}))")
PROBE
chmod +x format-notice
