#!/bin/bash
cat > /workspace/squash-patches <<'EOF_PY'
#!/usr/bin/env python3
"""squash-patches PATCH...: print the net change of a git format-patch queue.

The queue is replayed on a tree that is only partly known.  A file's content is a mix of
what the patches spell out and references into the original file that it descends from.
Everything is handled as Latin-1, so that bytes pass through unchanged.
"""
import base64
import re
import sys
import zlib
from bisect import bisect_right
from itertools import accumulate

CONTEXT = 3
SYMLINK = "120000"
ESCAPES = dict(zip('\a\b\t\n\v\f\r"\\', 'abtnvfr"\\'))
STAT = re.compile(r"^---\n(?: .*\n)+\n(?=diff --git )", re.M)
NEXT_MAIL = re.compile(r"\n-- \n\d.*\n\n+(?=From [0-9a-f]{40})")
HEADER = re.compile(r"(old mode|new mode|deleted file mode|new file mode|(?:copy|rename) (?:from|to)"
                    r"|(?:dis)?similarity index|index|---|\+\+\+) (.*)")
HUNK = re.compile(r"@@ -(\d+)(?:,(\d+))? \+\d+(?:,(\d+))? @@")


class Trouble(Exception):
    pass


# Reading patches.

def unquote(name):
    if name[0] != '"':
        return name
    plain = {v: k for k, v in ESCAPES.items()}
    return re.sub(r"\\([0-7]{3}|.)", lambda m: plain.get(m[1]) or chr(int(m[1], 8)), name[1:-1])


def quote(name):
    q = re.sub(r'[^ -~]|["\\]', lambda m: "\\" + ESCAPES.get(m[0], "%03o" % ord(m[0])), name)
    return name if q == name else f'"{q}"'


class Entry:
    """One "diff --git" section; consumes its lines from a reversed list."""

    def __init__(self, lines):
        names = lines.pop()[len("diff --git "):]
        h = {}
        while m := HEADER.match(lines[-1]):
            h[m[1]] = m[2]
            lines.pop()
        self.copy = "copy from" in h
        how = "copy" if self.copy else "rename"
        if how + " from" in h:
            self.old, self.new = unquote(h[how + " from"]), unquote(h[how + " to"])
        else:
            name = unquote(names[:len(names) // 2])[2:]
            self.old = None if "new file mode" in h else name
            self.new = None if "deleted file mode" in h else name
        hashes, _, mode = h.get("index", "..").partition(" ")
        self.old_hash, self.new_hash = hashes.split("..")
        self.old_mode = h.get("old mode") or h.get("deleted file mode") or mode
        self.new_mode = h.get("new mode") or h.get("new file mode") or mode
        self.hunks, self.binary = [], None
        if lines[-1] == "GIT binary patch":
            lines.pop()
            self.binary = self.read_binary(lines)
            if lines[-1].startswith(("literal ", "delta ")):
                self.read_binary(lines)
        elif lines[-1].startswith("Binary files "):
            raise Trouble("binary change without its data")
        while m := HUNK.match(lines[-1]):
            lines.pop()
            old, new = int(m[2] or 1), int(m[3] or 1)
            start, body = int(m[1]) - bool(old), []
            while old > 0 or new > 0:
                line = lines.pop() or " "
                body.append((line[0], line[1:] + "\n"))
                old -= line[0] != "+"
                new -= line[0] != "-"
                if lines[-1].startswith("\\"):
                    lines.pop()
                    body[-1] = line[0], line[1:]
            self.hunks.append((start, body))

    @staticmethod
    def read_binary(lines):
        kind, chunks = lines.pop().split()[0], []
        while line := lines.pop():
            size = ord(line[0]) - (64 if line[0] <= "Z" else 70)
            chunks.append(base64.b85decode(line[1:])[:size])
        return kind, zlib.decompress(b"".join(chunks))


def commits(text):
    for mail in NEXT_MAIL.split(text):
        # A commit message may quote a diff; the real one follows the last diffstat.
        starts = [m.end() for m in STAT.finditer(mail)][-1:] or [
            m.start() for m in re.finditer("^diff --git ", mail, re.M)]
        if starts:
            lines, entries = (mail[starts[0]:] + "\n").split("\n")[::-1], []
            while lines[-1].startswith("diff --git "):
                entries.append(Entry(lines))
            yield entries


# The partly known tree.

class Original:
    """What is known of a file in the first tree.  Without a path: the nothing a new file starts from."""

    def __init__(self, path):
        self.path, self.mode, self.lines = path, None, {}
        self.length = None if path else 0  # in lines
        self.size = None                   # in bytes, if binary
        self.content = Content(self)


class Content:
    """One version of a file.

    Text is `items` (lines, or line numbers of the original) followed by the original from
    line `tail` on.  Binary is `pieces` (bytes, or ranges of the original).
    """

    def __init__(self, origin):
        self.origin, self.hash, self.binary = origin, "", False
        self.items, self.tail, self.pieces = [], 0, None

    def reach(self, n):
        more = n - len(self.items)
        if self.origin.length is not None:
            more = min(more, self.origin.length - self.tail)
        if more > 0:
            self.items += range(self.tail, self.tail + more)
            self.tail += more

    def length(self):
        if self.origin.length is not None:
            return len(self.items) + self.origin.length - self.tail

    def set_length(self, n):
        if self.origin.length is None:
            self.origin.length = self.tail + n - len(self.items)

    def learn(self, i, line):
        self.reach(i + 1)
        item = self.items[i]
        known = self.origin.lines.setdefault(item, line) if isinstance(item, int) else item
        if known != line:
            raise Trouble("does not follow from the patches before it")

    def lines(self):
        """Lines up to the last known one, with an int for each unknown one."""
        known = self.origin.lines
        self.reach(len(self.items) + max(known, default=-1) + 1 - self.tail)
        return [known.get(x, x) if isinstance(x, int) else x for x in self.items]

    def whole(self):
        """All the bytes, or None if some are unknown."""
        if self.pieces is not None:
            return b"".join(self.pieces) if all(isinstance(p, bytes) for p in self.pieces) else None
        lines = self.lines()
        if len(lines) == self.length() and all(isinstance(x, str) for x in lines):
            return "".join(lines).encode("latin-1")

    def patched(self, entry):
        new = Content(self.origin)
        new.hash = entry.new_hash
        if entry.binary:
            kind, data = entry.binary
            self.binary = new.binary = True
            new.pieces = [data] if kind == "literal" else self.undelta(data)
            return new
        if self.pieces is not None:
            raise Trouble("a file turns from binary to text")
        done = 0
        for start, body in entry.hunks:
            self.reach(start)
            new.items += self.items[done:start]
            done = start
            for sign, line in body:
                if sign == "+":
                    new.items.append(line)
                    continue
                self.learn(done, line)
                if sign == " ":
                    new.items.append(self.items[done])
                done += 1
            if any(sign != " " for sign, _ in body[-CONTEXT:]):
                self.set_length(done)
        if not entry.new:
            self.set_length(done)
        new.items += self.items[done:]
        new.tail = self.tail
        return new

    def undelta(self, delta):
        stream = iter(delta)

        def varint():
            n = shift = 0
            for b in stream:
                n |= (b & 127) << shift
                shift += 7
                if b < 128:
                    return n

        size, _ = varint(), varint()
        source = self.pieces
        if self is self.origin.content:
            self.origin.size, source = size, [range(size)]
        elif source is None:
            if self.whole() is None:
                raise Trouble("a file turns from text to binary")
            source = [self.whole()]
        starts, out = [0, *accumulate(map(len, source))], []
        for op in stream:
            if op < 128:
                out.append(bytes(next(stream) for _ in range(op)))
                continue
            at = sum(next(stream) << 8 * i for i in range(4) if op >> i & 1)
            n = sum(next(stream) << 8 * i for i in range(3) if op >> 4 + i & 1) or 0x10000
            while n:
                i = bisect_right(starts, at) - 1
                out.append(source[i][at - starts[i]:at - starts[i] + n])
                at, n = at + len(out[-1]), n - len(out[-1])
        return out


def same(a, b):
    """Does the queue show these versions to be equal?"""
    if a is b:
        return True
    if not (a.hash and b.hash and (a.hash.startswith(b.hash) or b.hash.startswith(a.hash))):
        return False
    if a.binary or b.binary:
        return True
    # Abbreviated hashes can collide, so nothing known may contradict them.
    x, y = a.lines(), b.lines()
    if a.origin is b.origin and len(x) - a.tail != len(y) - b.tail:
        return False
    if None not in (a.length(), b.length()) and a.length() != b.length():
        return False
    if any(c.length() is not None and c.length() < max(len(x), len(y)) for c in (a, b)):
        return False
    return all(p == q for p, q in zip(x, y) if isinstance(p, str) and isinstance(q, str))


class Tree:
    def __init__(self):
        self.originals = {}
        self.files = {}  # path: (content, mode or None for the original's), or None once gone
        self.by_hash = {}

    def commit(self, entries):
        results = {}
        for e in entries:  # all of them read the tree as it was before the commit
            if e.old is None:
                content, mode = Original(None).content, None
            else:
                if e.old not in self.files:
                    self.originals[e.old] = Original(e.old)
                    self.files[e.old] = self.originals[e.old].content, None
                if not self.files[e.old]:
                    raise Trouble(quote(e.old) + " no longer exists")
                content, mode = self.files[e.old]
                if e.old_mode and not mode:
                    content.origin.mode = e.old_mode
                if len(e.old_hash) > len(content.hash):
                    content.hash = e.old_hash
                    self.note(content)
                if not e.copy:
                    results.setdefault(e.old, None)
            if e.old_hash != e.new_hash:
                content = content.patched(e)
                if e.new:
                    self.note(content)
            if e.new:
                results[e.new] = content, e.new_mode or mode
        self.files.update(results)

    def note(self, content):
        self.by_hash.setdefault(content.hash[:7], []).append(content)

    def pool(self):
        """Let versions that have the same hash fill in each other's unknown lines."""
        def knowledge():
            return sum(len(o.lines) + (o.length is not None) for o in self.originals.values())

        before = None
        while before != (before := knowledge()):
            for first, *others in self.by_hash.values():
                for other in others:
                    if not (first.binary or other.binary) and same(first, other):
                        for a, b in (first, other), (other, first):
                            for i, line in enumerate(a.lines()):
                                if isinstance(line, str):
                                    b.learn(i, line)
                            if a.length() is not None:
                                b.set_length(a.length())

    def mode(self, path):
        content, mode = self.files[path]
        return mode or content.origin.mode

    def unchanged(self, path):
        o, content = self.originals.get(path), self.files[path][0]
        return (o and same(o.content, content) and self.mode(path) == o.mode
                and (o.mode or content.origin is o))

    def net(self):
        """Yield the entries of the squashed patch, deletions first."""
        final = {p: f[0] for p, f in sorted(self.files.items()) if f}
        kept = {p for p in final if self.unchanged(p)}
        pooled = False
        while True:
            stay = kept | {p for p in final if final[p].origin.path == p}
            renamed = {c.origin.path: p for p, c in final.items()
                       if p not in stay and c.origin.path not in stay}
            deleted = {p: o for p, o in sorted(self.originals.items()) if p not in stay and p not in renamed}
            # Deleting a text file takes all its lines.  Lacking them, it has to be renamed.
            stuck = [o for o in deleted.values() if not o.content.binary and o.content.whole() is None]
            if not stuck:
                break
            if not pooled:
                self.pool()
                pooled = True
                continue
            heirs = [p for p in sorted(kept) if final[p].origin is stuck[0]]
            if not heirs:
                raise Trouble("cannot tell what was in " + quote(stuck[0].path))
            kept.remove(heirs[0])

        rewritten = {p for p, o in deleted.items() if p in final and not final[p].origin.path
                     and o.content.binary == final[p].binary
                     and (o.mode == SYMLINK) == (self.mode(p) == SYMLINK)}
        for p, o in deleted.items():
            if p not in rewritten:
                yield section(p, None, [f"deleted file mode {o.mode}"], o.content, Original(None).content)
        for p, content in final.items():
            if p in kept:
                continue
            o, mode = deleted[p] if p in rewritten else content.origin, self.mode(p)
            if not o.path:
                yield section(None, p, [f"new file mode {mode}"], o.content, content)
                continue
            head = [f"old mode {o.mode}", f"new mode {mode}"] if mode != o.mode else []
            if o.path != p:
                how = "rename" if renamed.get(o.path) == p else "copy"
                head += f"{how} from {quote(o.path)}", f"{how} to {quote(p)}"
            yield section(o.path, p, head, o.content, content, mode if mode == o.mode else None)


# Writing the patch.

def shortest_edit(a, b):
    """A minimal edit script as (sign, line) pairs, by bit-parallel LCS."""
    head = tail = 0
    limit = min(len(a), len(b))
    # Trailing context comes first: git apply takes a hunk without any to be at the end.
    while tail < min(limit, CONTEXT) and a[-1 - tail] == b[-1 - tail]:
        tail += 1
    while head + tail < limit and a[head] == b[head]:
        head += 1
    while head + tail < limit and a[-1 - tail] == b[-1 - tail]:
        tail += 1
    x, y = a[head:len(a) - tail], b[head:len(b) - tail]
    where, shared = {}, set(y)
    for i, line in enumerate(x):
        if line in shared:
            where[line] = where.get(line, 0) | 1 << i
    rows = [ones := (1 << len(x)) - 1]
    for line in y:
        v = rows[-1]
        u = v & where.get(line, 0)
        rows.append((v + u | v - u) & ones if u else v)
    i, j, matches = len(x), len(y), []
    while i and j:
        if x[i - 1] == y[j - 1]:
            i, j = i - 1, j - 1
            matches.append((i, j))
        elif rows[j] >> i - 1 & 1:
            i -= 1
        else:
            j -= 1
    script, i, j = [(" ", line) for line in a[:head]], 0, 0
    for p, q in matches[::-1] + [(len(x), len(y))]:
        script += [("-", line) for line in x[i:p]] + [("+", line) for line in y[j:q]]
        script += [(" ", line) for line in x[p:p + 1]]
        i, j = p + 1, q + 1
    return script + [(" ", line) for line in a[len(a) - tail:]]


def hunks(old, new):
    """Diff each stretch of known lines; the unknown ones are the same on both sides."""
    def stretches(lines):
        edges = [-1] + [i for i, x in enumerate(lines) if isinstance(x, int)] + [len(lines)]
        return [(s + 1, lines[s + 1:e]) for s, e in zip(edges, edges[1:])]

    def span(start, n):
        return str(start + 1) if n == 1 else f"{start + bool(n)},{n}"

    for (i, a), (j, b) in zip(stretches(old), stretches(new)):
        if a == b:
            continue
        script, groups = shortest_edit(a, b), []
        for k, (sign, _) in enumerate(script):
            if sign != " ":
                if not groups or k - CONTEXT > groups[-1][1]:
                    groups.append([max(0, k - CONTEXT), 0])
                groups[-1][1] = min(len(script), k + 1 + CONTEXT)
        at_old = list(accumulate((sign != "+" for sign, _ in script), initial=i))
        at_new = list(accumulate((sign != "-" for sign, _ in script), initial=j))
        for s, e in groups:
            yield f"@@ -{span(at_old[s], at_old[e] - at_old[s])} +{span(at_new[s], at_new[e] - at_new[s])} @@"
            for sign, line in script[s:e]:
                yield sign + line.removesuffix("\n")
                if not line.endswith("\n"):
                    yield "\\ No newline at end of file"


def binary_hunk(content):
    kind, data = "literal", content.whole()
    if data is None:
        kind, data = "delta", bytearray()
        for n in content.origin.size, sum(map(len, content.pieces)):
            while n > 127:
                data.append(n & 127 | 128)
                n >>= 7
            data.append(n)
        for piece in content.pieces:
            step = 127 if isinstance(piece, bytes) else 0xFFFF
            for part in (piece[i:i + step] for i in range(0, len(piece), step)):
                if isinstance(part, bytes):
                    data += bytes([len(part)]) + part
                else:
                    data += b"\xbf" + part.start.to_bytes(4, "little") + len(part).to_bytes(2, "little")
    yield f"{kind} {len(data)}"
    packed = zlib.compress(data)
    for i in range(0, len(packed), 52):
        chunk = packed[i:i + 52]
        yield chr(len(chunk) + (64 if len(chunk) <= 26 else 70)) + base64.b85encode(chunk, pad=True).decode()
    yield ""


def section(old_path, new_path, head, old, new, mode=None):
    a, b = quote("a/" + (old_path or new_path)), quote("b/" + (new_path or old_path))
    out = [f"diff --git {a} {b}", *head]
    index = "index %s..%s" % (old.hash if old_path else "0" * len(new.hash),
                              new.hash if new_path else "0" * len(old.hash)) + (f" {mode}" if mode else "")
    if same(old, new):
        if mode == SYMLINK:  # tells git apply that a directory may take the link's place
            out.append(index)
    elif old.binary or new.binary:
        if old_path and len(old.hash) < 40:
            raise Trouble("a file turns from text to binary")
        out += index, "GIT binary patch", *binary_hunk(new)
    else:
        out.append(index)
        if body := list(hunks(old.lines(), new.lines())):
            out.append("--- " + (a + "\t" * (" " in a) if old_path else "/dev/null"))
            out.append("+++ " + (b + "\t" * (" " in b) if new_path else "/dev/null"))
            out += body
    return "\n".join(out) + "\n"


def main(paths):
    if not paths:
        return "usage: squash-patches PATCH..."
    tree = Tree()
    try:
        for where in paths:
            with open(where, "rb") as f:
                for entries in commits(f.read().decode("latin-1")):
                    tree.commit(entries)
        where = "queue"
        sys.stdout.buffer.write("".join(tree.net()).encode("latin-1"))
    except (OSError, Trouble) as err:
        return f"squash-patches: {where}: {err}"


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
EOF_PY
chmod +x /workspace/squash-patches
