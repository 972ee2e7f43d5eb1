cat > yaml-edit <<'PROGRAM'
#!/usr/bin/python3
"""Rewrites the one entry in flow style, and spells out each alias that the change would reach."""
import json
import re
import sys

import yaml


class Spot:
    """A node where it stands in the text. An alias has a spot of its own."""

    def __init__(self, event, lead):
        self.alias = isinstance(event, yaml.AliasEvent)
        self.anchor, self.flow = event.anchor, getattr(event, "flow_style", False)
        self.start, self.lead, self.children = event.start_mark.index, lead, []


class Outline(yaml.SafeLoader):
    def __init__(self, text):
        super().__init__(text)
        self.lead = self.reached = 0
        self.spots, self.open, self.scalars = [], [], []
        self.get_single_node()
        self.root = self.spots[0]

    def get_token(self):
        token = super().get_token()
        if isinstance(token, yaml.KeyToken | yaml.BlockEntryToken):
            self.lead = token.start_mark.index
        if isinstance(token, yaml.ScalarToken):
            self.scalars.append(token)
        if token.end_mark.index > token.start_mark.index:
            self.reached = token.end_mark.index
        return token

    def compose_node(self, parent, index):
        spot = Spot(self.peek_event(), self.lead)
        if self.open:
            self.open[-1].children.append(spot)
        self.spots.append(spot)
        self.open.append(spot)
        spot.node = super().compose_node(parent, index)
        spot.end = self.reached
        return self.open.pop().node

    def data(self, spot):
        return self.construct_document(spot.node)

    def entries(self, spot):
        """By key or index: the spot with which the entry starts, and its value's."""
        if isinstance(spot.node, yaml.SequenceNode):
            return {index: (child, child) for index, child in enumerate(spot.children)}
        pairs = zip(spot.children[::2], spot.children[1::2], strict=True)
        return {MERGE if key.node.tag.endswith(":merge") else self.data(key): (key, value) for key, value in pairs}


MERGE = object()


class Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data):
        return True


Dumper.add_representer(str, lambda dumper, text: dumper.represent_scalar("tag:yaml.org,2002:str", text, '"'))


def flow(data):
    return yaml.dump([data], Dumper=Dumper, default_flow_style=True, width=10**9, sort_keys=False)[1:-2]


def changed(data, path, change):
    copy = data.copy()
    if path[1:]:
        copy[path[0]] = changed(data[path[0]], path[1:], change)
    elif "value" in change:
        copy[path[0]] = change["value"]
    else:
        del copy[path[0]]
    return copy


def comments(text, outline):
    masked = list(text)
    for token in outline.scalars:
        start, end = token.start_mark.index, token.end_mark.index
        if token.style in ("|", ">"):  # its first line may end in a comment
            start = (text + "\n").index("\n", start)
        masked[start:end] = "\n" * (end - start)
    return list(re.finditer(r"#[^\r\n]*", "".join(masked)))


def edit(text, change):
    outline, path, newline = Outline(text), change["path"], "\r\n" if "\r\n" in text else "\n"
    spot, passed, cuts = outline.root, [], []

    def line_start(place):
        return text.rfind("\n", 0, place) + 1

    def cut(start, end, new):
        cuts.append((start, start + len(text[start:end].rstrip()), new))

    def remove(start, end):
        if text[line_start(start) : start].strip():
            return cut(start, end, "")
        end = (text + "\n").index("\n", len(text[:end].rstrip())) + 1
        # A block scalar just above would swallow the blank or indented lines below.
        above = [token for token in outline.scalars if token.end_mark.index <= start][-1:]
        fence = "" if above and above[0].style in ("|", ">") else ""
        cuts.append((line_start(start), end, fence))

    while not (spot.alias or spot.flow):
        passed.append(spot)
        entries = outline.entries(spot)
        if not path[1:] or path[0] not in entries:
            break
        spot, path = entries[path[0]][1], path[1:]
    key, data = path[0], changed(outline.data(spot), path, change)
    if spot.alias or spot.flow:
        cut(spot.start, spot.end, flow(data))
    elif path[1:] or "value" in change:
        new = ("- " if isinstance(data, list) else flow(key) + ": ") + flow(data[key])
        if key in entries:
            cut(entries[key][0].lead, entries[key][1].end, new)
        else:
            start = spot.children[0].lead
            cut(start, start, new + newline + " " * (start - line_start(start)))
    else:
        if MERGE in entries:
            inherited = {name: value for name, value in data.items() if name not in entries}
            cut(entries[MERGE][0].lead, entries[MERGE][1].end, "<<: " + flow(inherited))
        if key in entries and len(entries) == 1:
            cut(entries[key][0].lead, entries[key][1].end, "  " + flow(data))
        elif key in entries:
            remove(entries[key][0].lead, entries[key][1].end)

    def is_cut(place):
        return any(start <= place < end for start, end, _ in cuts)

    stale = {each.anchor for each in outline.spots if not each.alias and (each in passed or is_cut(each.start))}
    for each in outline.spots:
        if each.alias and each.anchor in stale and not is_cut(each.start):
            cut(each.start, each.end, flow(outline.data(each)))
    notes, original = comments(text, outline), text
    for start, end, new in sorted(cuts, reverse=True):
        rescued = "".join(note[0] + newline for note in notes if start <= note.start() < end)
        top = original.rfind("\n", 0, start) + 1
        text = text[:top] + rescued + text[top:start] + new + text[end:]
    return text


with open(sys.argv[1], encoding="utf-8") as file:
    changes = json.load(file)
for change in changes:
    with open(change["file"], encoding="utf-8", newline="") as file:
        result = edit(file.read(), change)
    with open(change["file"], "w", encoding="utf-8", newline="") as file:
        file.write(result)
PROGRAM
chmod +x yaml-edit
