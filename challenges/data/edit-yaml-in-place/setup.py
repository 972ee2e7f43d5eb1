import json
import re

from pytest_unixbench.kit import Dice, private, remember, sh, write

VALUES = [
    None,
    True,
    1,
    1e20,
    1e-07,
    "no",
    "010",
    "",
    "a: b #c",
    "two\nlines\n",
    "😀\x85\u2028",
    "*x",
    "a, b]",
    [],
    {},
    [1, {"on": None}],
    {"<<": {"k": "="}},
]
dice = Dice()
tools = {"__name__": "tools"}
exec(private("outline.py") + private("describe.py"), tools)


def paths(data, path=()):
    """Every entry but those of long lists, and a new key in some mappings."""
    if isinstance(data, dict) and len(path) < 2:
        yield (*path, dice.choice(["added", "off", "12", "a: b"])), False
    if isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(len(data))[:4]:
            if isinstance(data, list) or isinstance(key, str):
                yield (*path, key), True
                yield from paths(data[key], (*path, key))


def changed(data, path, change):
    copy = data.copy()
    if path[1:]:
        copy[path[0]] = changed(data[path[0]], path[1:], change)
    elif "value" in change:
        copy[path[0]] = change["value"]
    else:
        del copy[path[0]]
    return copy


def fixed_lines(text, outline, path):
    """Those that the prompt does not allow to change. Where it can be read two ways, a line is free."""
    anchors = {spot.anchor: spot for spot in outline.spots if spot.anchor and not spot.alias}
    free, passed = set(), []

    def lines_of(start, end):
        return range(text.count("\n", 0, start), text.count("\n", 0, max(start, end - 1)) + 1)

    def follow(spot, path):
        passed.append(spot.node)
        if spot.alias or spot.flow:
            free.update(lines_of(spot.start, spot.end))
        spot = anchors[spot.anchor] if spot.alias else spot
        entries = outline.entries(spot)
        if merge := entries.get(tools["MERGE"]):
            free.update(lines_of(merge[0].lead, merge[1].end))
            for source in merge[1].children if merge[1].node.id == "sequence" else [merge[1]]:
                follow(source, path)
        if path[0] in entries:
            first, value = entries[path[0]]
            end = value.end if not path[1:] else first.lead if first is value else first.end
            free.update(lines_of(first.lead, end))
            if path[1:] and value.node.id != "scalar":
                follow(value, path[1:])

    follow(outline.root, path)
    for spot in outline.spots:
        if spot.alias and (
            spot.node in passed or text.count("\n", 0, anchors[spot.anchor].start) in free
        ):
            free.update(lines_of(spot.start, spot.end))
    return [line for number, line in enumerate(text.split("\n")) if number not in free and line]


def commented(document):
    text = re.sub("¤", lambda _: f"# {dice.word()}: {dice.token(4)}'s", document + "\n")
    return text.replace("∎\n", "")


documents = private("documents.txt").rstrip("\n").split("\n=====\n")
texts = [*map(commented, documents), commented(documents[1]).replace("\n", "\r\n")]
cases = []
for text in texts:
    outline = tools["Outline"](text)
    data = outline.data(outline.root)
    for path, exists in paths(data):
        for change in [{"value": dice.choice(VALUES)}] + [{}] * exists:
            cases.append(
                {
                    "change": {"file": f"{len(cases)}.yaml", "path": path, **change},
                    "text": text,
                    "data": tools["described"](changed(data, path, change)),
                    "lines": fixed_lines(text, outline, path),
                }
            )
remember(cases=cases, describe=private("describe.py"))

write("example/site.yaml", texts[0])
write("example/build.yaml", texts[1])
changes = [
    {"file": "example/site.yaml", "path": ["defaults", "tags", 1], "value": dice.word()},
    {"file": "example/site.yaml", "path": ["web", "limits"], "value": {"cpu": 1.5}},
    {"file": "example/build.yaml", "path": ["steps", 0, "name"]},
]
write("example/changes.json", json.dumps(changes, indent=2) + "\n")
sh("chown -R dev: example")
