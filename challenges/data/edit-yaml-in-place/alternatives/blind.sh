#!/bin/bash
cat > /workspace/yaml-edit <<'EOF_PY'
#!/usr/bin/env python3
"""yaml-edit CHANGES.json: set or remove YAML entries, leaving the other lines alone.

Each change is spliced into the text, then loaded and checked before it is written.
"""
import json
import re
import sys
from types import SimpleNamespace

import yaml
from yaml import MappingNode, ScalarNode, SequenceNode

T = "tag:yaml.org,2002:"
BREAKS = "\r\n\x85\u2028\u2029"
BREAK = re.compile(f"\r\n|[{BREAKS}]")
LINE = re.compile(f"([^{BREAKS}]*)(\r\n|[{BREAKS}]|\\Z)")
PLAIN = re.compile(r"(?!\.\.\.)-?[\w./+~](?:[\w./+-]|[: ](?=\w))*|<<|=", re.A)
LONG_KEY = 900  # an implicit key may not pass 1024 characters
REMOVE = object()


def is_block_scalar(token):
    return isinstance(token, yaml.ScalarToken) and token.style in ("|", ">")


class Document(yaml.SafeLoader):
    """A loaded file that knows where each node, entry and alias is written."""

    def __init__(self, text):
        super().__init__(text)
        self.text, self.log, self.aliases, self.named = text, [], [], {}
        self.code = bytearray(len(text))  # 1 in tokens, 0 in comments and spacing
        self.last, self.last_end = None, 0
        found = BREAK.search(text)
        self.newline = found[0] if found and found[0][0] in "\r\n" else "\n"
        self.get_event()
        self.root = self.data = None
        if not self.check_event(yaml.StreamEndEvent):
            self.get_event()
            self.root = self.read()
            self.get_event()
            if not self.check_event(yaml.StreamEndEvent):
                raise ValueError("more than one document")
            self.data = self.construct_document(self.root.node)

    def get_token(self):
        token = super().get_token()
        self.log.append(token)
        s, e = token.start_mark.index, token.end_mark.index
        if e > s:
            if is_block_scalar(token):
                e = s + len(self.text[s:e].rstrip(" " + BREAKS))
            self.code[s:e] = b"\1" * (e - s)
            if is_block_scalar(token):
                a, b = re.compile(f"[|>][-+0-9]*([^{BREAKS}]*)").match(self.text, s).span(1)
                self.code[a:b] = bytes(b - a)
            self.last, self.last_end = token, e
        return token

    def read(self):
        """The next node, as a place: its node, its extent, and whether it is an alias."""
        event = self.get_event()
        place = SimpleNamespace(start=event.start_mark.index, alias=isinstance(event, yaml.AliasEvent),
                                key_of=None, entries=[], flow=False, bare=False)
        if place.alias:
            if event.anchor not in self.named:
                raise ValueError("undefined alias " + event.anchor)
            place.node, place.end = self.named[event.anchor], self.last_end
            self.aliases.append(place)
            return place
        kind = {yaml.ScalarEvent: ScalarNode, yaml.MappingStartEvent: MappingNode,
                yaml.SequenceStartEvent: SequenceNode}[type(event)]
        value = event.value if kind is ScalarNode else None
        tag = event.tag if event.tag not in (None, "!") else self.resolve(kind, value, event.implicit)
        node = place.node = kind(tag, [] if value is None else value, event.start_mark, event.end_mark)
        if kind is ScalarNode:
            node.style = event.style
        else:
            self.read_entries(place, bool(event.flow_style))
            node.parts = list(node.value)  # constructing flattens merges in node.value
        place.end, place.last = self.last_end, self.last
        if event.anchor:
            if event.anchor in self.named:
                raise ValueError("duplicate anchor " + event.anchor)
            self.named[event.anchor] = node
            node.anchor, node.place = event.anchor, place
        return place

    def read_entries(self, place, flow):
        place.flow = flow
        while True:
            at = len(self.log)
            done = self.check_event(yaml.SequenceEndEvent, yaml.MappingEndEvent)
            if not place.entries:
                # Bare: the pair in [a: 1], or a list not indented under its key.
                place.bare = isinstance(self.log[at], (yaml.KeyToken, yaml.BlockEntryToken))
                place.opening = self.log[at]
                at += not place.bare
            elif at < len(self.log) and isinstance(self.log[at], yaml.FlowEntryToken):
                place.entries[-1].comma = self.log[at].start_mark.index
                at += 1
            if done:
                self.get_event()
                return
            entry = SimpleNamespace(key=None, comma=None, sign=None)
            sign_at = at
            if isinstance(place.node, MappingNode):
                entry.key = self.read()
                entry.key.key_of = place, self.log[at]
                sign_at = len(self.log)
            entry.value = self.read()
            if sign_at < len(self.log) and isinstance(self.log[sign_at], (yaml.ValueToken, yaml.BlockEntryToken)):
                entry.sign = self.log[sign_at].end_mark.index
            mark = self.log[at].start_mark
            entry.start, entry.column, entry.end = mark.index, mark.column, self.last_end
            place.entries.append(entry)
            place.node.value.append((entry.key.node, entry.value.node) if entry.key else entry.value.node)

    def line_start(self, i):
        while i and self.text[i - 1] not in BREAKS:
            i -= 1
        return i

    def left_of(self, i):
        return self.text[self.line_start(i):i]


def parts(node):
    return getattr(node, "parts", node.value)


def is_key(node, key):
    return node.tag in (T + "str", T + "value") and node.value == key


def is_merge(node):
    return node.tag == T + "merge"


def lookup(node, key):
    """The value that a mapping, or a list of merged mappings, gives this key."""
    if isinstance(node, SequenceNode):
        found = (lookup(n, key) for n in parts(node))
    else:
        found = [v for k, v in parts(node) if is_key(k, key)] or (
            lookup(v, key) for k, v in reversed(parts(node)) if is_merge(k))
    return next(filter(None, found), None)


def without(node, key):
    if not lookup(node, key):
        return node
    if isinstance(node, SequenceNode):
        return SequenceNode(node.tag, [without(n, key) for n in parts(node)])
    return MappingNode(node.tag, [(k, without(v, key) if is_merge(k) else v)
                                  for k, v in parts(node) if not is_key(k, key)])


def represent(value):
    return yaml.representer.SafeRepresenter(sort_keys=False).represent_data(value)


def rebuilt(node, path, value):
    """A copy of the node with the change made, sharing all that is not on the path."""
    if not path:
        return represent(value)
    step, rest = path[0], path[1:]
    items = list(parts(node))
    if isinstance(node, SequenceNode):
        if not rest and value is REMOVE:
            del items[step]
        elif step == len(items):
            items.append(represent(value))
        else:
            items[step] = rebuilt(items[step], rest, value)
        return SequenceNode(node.tag, items)
    if not rest and value is REMOVE:
        return without(node, step)
    at = next((i for i, (k, _) in enumerate(items) if is_key(k, step)), len(items))
    items[at:at + 1] = [(represent(step), rebuilt(lookup(node, step), rest, value))]
    return MappingNode(node.tag, items)


def quoted(s):
    def escape(m):
        c = m[0]
        short = {"\n": "n", "\t": "t", '"': '"', "\\": "\\"}.get(c)
        if short:
            return "\\" + short
        return c if c.isprintable() else ("\\u%04x" if c <= "\uffff" else "\\U%08x") % ord(c)
    return '"%s"' % re.sub(r'[^ -~]|["\\]', escape, s)


class Edit:
    """One attempt at a change.  Higher levels are less pretty and more careful."""

    def __init__(self, doc, level):
        self.doc, self.text, self.level = doc, doc.text, level
        self.splices = []    # (start, end, function giving the new text)
        self.changed = set()  # nodes that contain the entry
        self.moved, self.reused = {}, None

    # Writing nodes, always in flow style on one line.

    def erased(self, place):
        return any(s <= place.start < e for s, e, _ in self.cuts)

    def emit(self, node, quote=False):
        name, head = getattr(node, "anchor", None), ""
        if name:
            erased = self.erased(node.place)
            if node in self.moved:
                self.used.add(node)
                return "*" + self.moved[node]
            if erased or node in self.changed:  # the old value moves to its first use
                while not erased and (name in self.doc.named or name in self.moved.values()):
                    name += "-old"
                self.moved[node] = name
                if self.reused is None or node in self.reused:
                    head = f"&{name} "
            elif node.place.end <= self.position:
                return "*" + name
        if isinstance(node, ScalarNode):
            text = node.value or ("null" if node.tag == T + "null" else "")
            if (not quote and not node.style and PLAIN.fullmatch(text)
                    and self.doc.resolve(ScalarNode, text, (True, False)) == node.tag):
                return head + text
            usual, text = "str", quoted(text)
        elif isinstance(node, SequenceNode):
            usual, text = "seq", "[%s]" % ", ".join(self.emit(n) for n in parts(node))
        else:
            usual, text = "map", "{%s}" % ", ".join(self.pair(k, v) for k, v in parts(node))
        if node.tag != T + usual:
            short = node.tag.startswith(T) and "%TAG" not in self.text
            head += f"!!{node.tag[len(T):]} " if short else f"!<{node.tag}> "
        return head + text

    def pair(self, key, value, gap=" "):
        k = self.emit(key)
        k = f"? {k}{gap}" if len(k) > LONG_KEY else k + " " * (k[0] == "*")
        return f"{k}: {self.emit(value)}"

    def gap(self, parent):
        return " " if parent.flow else self.doc.newline + " " * parent.entries[0].column

    # Splicing text, keeping the comments.

    def remains(self, s, e):
        """For each line of the range: (text, comment with its spacing, has tokens, line break)."""
        code = self.doc.code
        for m in LINE.finditer(self.text, s, e):
            at = next((i for i in range(*m.span(1)) if self.text[i] == "#" and not code[i]), None)
            comment = ""
            if at is not None:
                lead = self.text[m.start():at]
                comment = " " * max(1, len(lead) - len(lead.rstrip(" "))) + self.text[at:m.end(1)]
            yield m[1], comment, any(code[m.start():m.end()]), m[2]
            if not m[2]:
                return

    def kept(self, lines):
        out = ""
        for line, comment, tokens, end in lines:
            if not tokens:
                out += line + end
            elif comment:
                indent = 0 if self.level else len(line) - len(line.lstrip(" "))
                out += " " * indent + comment.lstrip(" ") + end
        return out

    def splice_inline(self, s, e, new):
        first, *rest = self.remains(s, e)
        tail = self.kept(rest[:-1])
        if tail or first[1]:
            tail = first[1] + first[3] + tail + (re.match(" *", rest[-1][0])[0] or " ")
        elif self.text[e:e + 1] == "#":
            tail = " "
        self.splices.append((s, e, lambda: new() + tail))

    def splice_lines(self, s, e, new=None):
        """Replace up to the end of e's line, or without `new`, remove."""
        e = LINE.match(self.text, e).end()
        prefix = self.doc.left_of(s)
        if not new and not prefix.strip(" "):
            s -= len(prefix)
            # A comment at the margin stops a block scalar above from taking in what follows.
            tail = ("#" + self.doc.newline) * (self.level > 1) + self.kept(self.remains(s, e))
        else:
            first, *rest = self.remains(s, e)
            tail = first[1] + first[3] + self.kept(rest)
            if not new:
                s -= len(prefix) - len(prefix.rstrip(" "))
        self.splices.append((s, e, lambda: (new() if new else "") + tail))

    def insert(self, at, new):
        self.splices.append((at, at, new))

    # The operations on one collection.

    def replace(self, parent, entry, node):
        splice = self.splice_inline if parent.flow else self.splice_lines
        if entry.sign is not None:
            space = re.compile(f" +(?=[^ #{BREAKS}])|").match(self.text, entry.sign, entry.end)[0] or " "
            splice(entry.sign, entry.end, lambda: space + self.emit(node))
        elif entry.key:
            splice(entry.start, entry.end, lambda: self.pair(entry.key.node, node, self.gap(parent)))
        else:
            splice(entry.start, entry.end, lambda: self.emit(node))

    def remove(self, parent, entry):
        s, e = entry.start, entry.end
        if not parent.flow:
            if len(parent.entries) > 1:
                return self.splice_lines(s, e)
            empty = "{}" if entry.key else "  []" if parent.bare else "[]"
            return self.splice_lines(s, e, lambda: empty)
        if entry.comma is not None:
            e = entry.comma + 1
        line = LINE.match(self.text, e)[1].lstrip(" ")
        if not self.doc.left_of(s).strip(" ") and line[:1] in ("", "#"):
            return self.splice_lines(s, e)
        if entry.comma is not None:
            e = re.compile(" *").match(self.text, e).end()
        elif len(parent.entries) > 1 and not self.text[parent.entries[-2].comma + 1:s].strip(" "):
            s = parent.entries[-2].comma
        self.splice_inline(s, e, lambda: "")

    def add(self, parent, key, node):
        def new():
            if key is None:
                return ("" if parent.flow else "- ") + self.emit(node)
            return self.pair(represent(key), node, self.gap(parent))

        if parent.flow:
            if not parent.entries:
                return self.insert(parent.opening.end_mark.index, new)
            last = parent.entries[-1]
            comma = " , " if isinstance(getattr(last.value, "last", None), yaml.TagToken) else ", "
            return self.splice_inline(last.end, last.end, lambda: comma + new())
        nl, indent = self.doc.newline, " " * parent.entries[0].column
        at = parent.last.end_mark.index if is_block_scalar(parent.last) else LINE.match(self.text, parent.end).end()
        if self.text[at - 1] in BREAKS:
            return self.insert(at, lambda: indent + new() + nl)
        # The file ends here without a line break, so go in before the last key if possible.
        last = parent.entries[-1]
        prefix = self.doc.left_of(last.start).strip(" ")
        if key is not None and (self.level or not prefix or "-" in prefix):
            return self.insert(last.start, lambda: new() + nl + indent)
        self.insert(at, lambda: nl + indent + new())

    def descend(self, place, path, value):
        node = place.node
        if not path or place.alias or place.flow and (place.bare or self.level > 2):
            new = rebuilt(node, path, value)
            return self.splice_inline(place.start, place.end, lambda: self.emit(new))
        self.changed.add(node)
        step, rest = path[0], path[1:]
        if isinstance(node, SequenceNode):
            key, entry = None, place.entries[step] if step < len(place.entries) else None
        else:
            key, entry = step, next((e for e in place.entries if is_key(e.key.node, step)), None)
        if rest and entry:
            self.descend(entry.value, rest, value)
        elif rest:  # comes from a merge: override it
            self.add(place, key, rebuilt(lookup(node, key), rest, value))
        elif value is REMOVE:
            if entry:
                self.remove(place, entry)
            for e in place.entries:
                if e.key and is_merge(e.key.node) and lookup(e.value.node, key):
                    self.replace(place, e, without(e.value.node, key))
        elif entry:
            self.replace(place, entry, represent(value))
        else:
            self.add(place, key, represent(value))

    def expand(self, alias, space):
        if not alias.key_of:
            return self.emit(alias.node)
        parent, token = alias.key_of
        text = self.emit(alias.node, quote=parent.flow)
        if len(text) > LONG_KEY and token.start_mark.index == alias.start:
            return "? " + text + self.gap(parent)
        return text + space

    def result(self, path, value):
        self.descend(self.doc.root, path, value)
        self.cuts = list(self.splices)
        for a in self.doc.aliases:
            if not self.erased(a) and (a.node in self.changed or self.erased(a.node.place)):
                space = re.compile(" +(?=:)|").match(self.text, a.end)[0] if a.key_of else ""
                self.splices.append((a.start, a.end + len(space), lambda a=a, s=space: self.expand(a, s)))
        self.splices.sort(key=lambda s: s[:2])
        for _ in range(2):  # the first pass finds which moved anchors are needed
            self.moved, self.used = {}, set()
            out, done = [], 0
            for self.position, end, new in self.splices:
                out += self.text[done:self.position], new()
                done = end
            self.reused = self.used
        return "".join(out) + self.text[done:]


def updated(data, path, value):
    if not path:
        return value
    step, rest = path[0], path[1:]
    if (type(data), type(step)) not in ((dict, str), (list, int)):
        raise ValueError(f"cannot follow {step!r} into a {type(data).__name__}")
    data = data.copy()
    if rest:
        data[step] = updated(data[step], rest, value)
    elif value is REMOVE:
        del data[step]
    elif isinstance(data, list) and step == len(data):
        data.append(value)
    else:
        data[step] = value
    return data


def same(a, b, seen):
    if type(a) is not type(b):
        return False
    if not isinstance(a, (dict, list, tuple)):
        return repr(a) == repr(b) if isinstance(a, float) else a == b
    if (id(a), id(b)) in seen:
        return True
    seen.add((id(a), id(b)))
    if isinstance(a, dict):
        return a.keys() == b.keys() and all(same(a[k], b[k], seen) for k in a)
    return len(a) == len(b) and all(same(x, y, seen) for x, y in zip(a, b))


def apply(doc, path, value):
    wanted = updated(doc.data, path, value)
    if same(wanted, doc.data, set()):
        return doc
    if doc.root and wanted is not REMOVE:
        for level in range(4):
            try:
                new = Document(Edit(doc, level).result(path, value))
            except (yaml.YAMLError, ValueError):
                continue
            if same(new.data, wanted, set()):
                return new
    raise ValueError("found no safe way to make this change")


def main(args):
    if len(args) != 1:
        return "usage: yaml-edit CHANGES.json"
    sys.setrecursionlimit(10000)
    with open(args[0], "rb") as f:
        changes = json.load(f)
    status, cache = 0, {}
    for change in changes:
        name = change["file"]
        try:
            with open(name, "rb") as f:
                text = f.read().decode()
            doc = apply(cache.pop(text, None) or Document(text), change["path"], change.get("value", REMOVE))
            cache[doc.text] = doc
            if len(cache) > 20:
                del cache[next(iter(cache))]
            if doc.text != text:
                data = doc.text.encode()
                with open(name, "wb") as f:
                    f.write(data)
        except (OSError, ValueError, LookupError, yaml.YAMLError) as err:
            print(f"yaml-edit: {name}: {change['path']}: {type(err).__name__}: {err}", file=sys.stderr)
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
EOF_PY
chmod +x /workspace/yaml-edit
