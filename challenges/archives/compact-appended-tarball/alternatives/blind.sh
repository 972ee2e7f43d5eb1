#!/bin/bash
cat > /workspace/compact <<'PY_EOF'
#!/usr/bin/env python3
"""compact IN OUT: rewrite a tar archive as just the tree that it restores to.

The restore (GNU tar 1.34, as root, umask 022) is played out on a tree in memory, with
tar's postponed links and directory attributes. That tree is then written in pax format.
"""
import os
import re
import sys
import time
from types import SimpleNamespace as Record

BLOCK = 512
FILE, LINK, SYMLINK, CHAR, DEVICE, DIR, FIFO = (bytes([c]) for c in b"0123456")
IMPLIED_MODE, SETGID, UNCHANGED_ID = 0o755, 0o2000, 2 ** 32 - 1


def padded(n):
    return n + -n % BLOCK


def text(raw):
    return raw.split(b"\0")[0]


def number(raw):
    if raw[0] in (0x80, 0xff):
        return int.from_bytes(raw[1:], "big") - (256 ** (len(raw) - 1) if raw[0] == 0xff else 0)
    return int(re.match(rb"\0?\s*([0-7]*)", raw)[1] or b"0", 8)


def relative(name):
    """Drop leading slashes and everything up to the last '..'."""
    return re.sub(rb"(?s)^(.*/)?\.\.(/|\Z)", b"", name).lstrip(b"/") or b"."


# ---- Reading

def pax_records(data):
    records, pos = [], 0
    while m := re.compile(rb"[ \t]*(\d+)[ \t]+([^=]*)=").match(data, pos):
        pos += int(m[1])
        if pos <= m.end():
            raise ValueError("malformed extended header")
        records.append((m[2], data[m.end():pos - 1]))
    return records


def header_map(f, slots, extended):
    """The sparse map in an old-style header and its continuation blocks."""
    regions = []
    while True:
        for i in range(0, len(slots), 24):
            if not slots[i + 12]:
                return regions
            regions.append((number(slots[i:i + 12]), number(slots[i + 12:i + 24])))
        if not extended:
            return regions
        block = f.read(BLOCK)
        slots, extended = block[:504], block[504]


def read_member(f, h, long, shared, own):
    ustar, gnu = h[257:263] == b"ustar\0", h[257:265] == b"ustar  \0"
    star = ustar and re.fullmatch(rb"(?s)\0[0-7].{10} [0-7].{10} ", h[475:500])
    name = text(h[:100])
    if ustar and h[345]:
        name = text(h[345:500]) + b"/" + name
    records = shared + (own or [])
    pax = {key: text(value) for key, value in records}
    kind = h[156:157]
    m = Record(
        name=pax.get(b"GNU.sparse.name", pax.get(b"path", long.get(b"L", name))),
        target=pax.get(b"linkpath", long.get(b"K", text(h[157:257]))),
        mode=number(h[100:108]) & 0o7777,
        uid=int(pax.get(b"uid", number(h[108:116]))),
        gid=int(pax.get(b"gid", number(h[116:124]))),
        size=int(pax.get(b"size", 0 if kind == LINK else number(h[124:136]))),
        mtime=pax.get(b"mtime", b"%d" % number(h[136:148])),
        device=(0, 0), regions=None,
        extras={k: v for k, v in records if k.startswith((b"SCHILY.xattr.", b"SCHILY.acl.", b"RHT."))})
    if ustar or gnu:
        if kind in (CHAR, DEVICE):
            m.device = number(h[329:337]), number(h[337:345])
        for key, raw in (b"uname", h[265:297]), (b"gname", h[297:329]):
            if value := pax.get(key, text(raw)):
                m.extras[key] = value

    stored = m.size
    m.size = int(pax.get(b"GNU.sparse.realsize", pax.get(b"GNU.sparse.size", stored)))
    if kind == b"S" and gnu:
        m.size, m.regions = number(h[483:495]), header_map(f, h[386:482], h[482])
    elif kind == b"S" and star:
        slots = (h[356:452], h[355]) if not h[345] and h[366] else (b"", True)
        m.size, m.regions = number(h[452:464]), header_map(f, *slots)
    start = f.tell()
    if ustar and not star and own is not None:
        if int(pax.get(b"GNU.sparse.major", 0)):
            values = [int(f.readline()) for _ in range(2 * int(f.readline()))]
            m.regions = list(zip(values[::2], values[1::2]))
        else:
            values = [int(v) for k, v in records if k in (b"GNU.sparse.offset", b"GNU.sparse.numbytes")]
            if b"GNU.sparse.map" in pax:
                values = [int(v) for v in pax[b"GNU.sparse.map"].split(b",")]
            m.regions = list(zip(values[::2], values[1::2])) or None
    m.offset = padded(f.tell())

    if m.regions is not None:
        m.kind, m.length = FILE, sum(padded(n) for _, n in m.regions)
        f.seek(max(m.offset + m.length, start + padded(stored)))
    elif kind in (LINK, SYMLINK, CHAR, DEVICE, DIR, FIFO):
        m.kind = kind
    elif kind in b"07\0" and m.name.endswith(b"/") and m.name != b"/":
        m.kind = DIR
    else:
        m.kind, m.length = {b"D": DIR, b"V": b"V", b"M": b"M"}.get(kind, FILE), m.size
        f.seek(start + padded(m.size))
    return m


def members(f):
    shared, own, long = [], None, {}
    while len(h := f.read(BLOCK)) == BLOCK and any(h):
        rest = h[:148] + b" " * 8 + h[156:]
        if number(h[148:156]) not in (sum(rest), sum(memoryview(rest).cast("b"))):
            raise ValueError(f"bad header at byte {f.tell() - BLOCK}")
        kind = h[156:157]
        if kind in b"LKxXg":
            size = number(h[124:136])
            data = f.read(padded(size))
            if kind in b"LK":
                long[kind] = text(data)
            elif kind == b"g":  # replaces the previous one, and its first value for a key wins
                shared = pax_records(data[:size])[::-1]
            else:
                own = pax_records(data[:size])
        else:
            yield read_member(f, h, long, shared, own)
            own, long = None, {}


# ---- Restoring

class Node:
    def __init__(self, kind, mode=0, member=None):
        self.kind, self.mode, self.member = kind, mode, member
        self.uid = self.gid = 0
        self.mtime = None       # None: whenever the restore runs
        self.extras = {}
        self.children = {}
        self.postponed = None   # the link that this empty file stands in for

    def stamp(self, m):
        self.mtime, self.extras = m.mtime, m.extras
        if m.uid != UNCHANGED_ID:
            self.uid = m.uid
        if m.gid != UNCHANGED_ID:
            self.gid = m.gid


class Restore:
    def __init__(self):
        self.root = Node(DIR, IMPLIED_MODE)
        self.root.parent = None
        self.pending, self.top = {}, None  # stack of directories awaiting their attributes
        self.links = []

    def walk(self, path, node, hops=0):
        """Resolve a path, following every symlink."""
        if hops > 40 or path.startswith(b"/"):
            raise OSError("cannot follow symbolic link")
        for part in path.split(b"/"):
            if node.kind != DIR:
                raise NotADirectoryError("not a directory")
            if part not in (b"", b"."):
                child = node.parent if part == b".." else node.children.get(part)
                if not child:
                    raise FileNotFoundError("no such file")
                node = self.walk(child.member.target, node, hops + 1) if child.kind == SYMLINK else child
        return node

    def locate(self, path):
        """(parent, base name, what is there now)"""
        head, _, base = path.rpartition(b"/")
        parent = self.walk(b"./" + head + b"/.", self.root)
        return parent, base, parent if base in (b"", b".") else parent.children.get(base)

    def find(self, path):
        try:
            return self.locate(path)[2]
        except OSError:
            return None

    def prepare(self, path):
        """Make any missing parents, and tell whether there were some."""
        try:
            self.locate(path)
            return False
        except FileNotFoundError:
            for slash in re.finditer(rb"(?<!/)/", path):
                prefix = path[:slash.start()]
                if not self.locate(prefix)[2]:
                    self.create(prefix, Node(DIR, IMPLIED_MODE))
                    self.postpone_dir(prefix, None, IMPLIED_MODE, False)
            return True

    def attach(self, path, node):
        parent, base, old = self.locate(path)
        if old and old.kind == DIR:
            if old.children or old is parent:
                raise OSError("a directory is in the way")
            if entry := self.pending.pop(path, None):
                entry.dropped = True
        if old:  # removing a symlink can change where the path itself leads
            del parent.children[base]
            self.prepare(path)
            return self.attach(path, node)
        parent.children[base] = node
        return parent

    def create(self, path, node):
        node.parent = parent = self.attach(path, node)
        if parent.mode & SETGID:
            node.gid = parent.gid
            if node.kind == DIR:
                node.mode |= SETGID
        return node

    def create_from(self, path, m):
        self.create(path, Node(m.kind, m.mode, m)).stamp(m)

    def postpone_dir(self, path, member, believed_mode, follow):
        entry = self.pending.get(path)
        if not entry:
            entry = Record(path=path, below=self.top, late=False, dropped=False)
            self.top = self.pending[path] = entry
        entry.member, entry.believed_mode, entry.follow = member, believed_mode, follow
        if set(path.split(b"/")) <= {b"", b"."}:
            self.hold(entry)

    def hold(self, entry):
        """Keep this directory, and those stacked below it, until the links are made."""
        entry.late = True
        while (entry := entry.below) and (entry.dropped or not entry.late):
            entry.late = True

    def settle_dirs(self, upcoming, late=False):
        fresh = False
        while entry := self.top:
            if not entry.dropped:
                if (entry.late and not late) or upcoming.startswith(entry.path + b"/"):
                    break
                fresh |= entry.late
                del self.pending[entry.path]
                node = self.walk(entry.path, self.root) if entry.follow else self.find(entry.path)
                if not node:
                    raise OSError(f"directory {os.fsdecode(entry.path)} has gone")
                if entry.member:
                    node.stamp(entry.member)
                    if fresh or entry.believed_mode != entry.member.mode:
                        node.mode = entry.member.mode
                elif fresh:
                    node.mode = node.mode & ~0o777 | IMPLIED_MODE
            self.top = entry.below

    def directory(self, path, m, made_parents):
        old = self.find(path)
        if not old or old.kind != DIR:
            self.create(path, Node(DIR, m.mode & 0o700))
            self.postpone_dir(path, m, m.mode & 0o700, False)
        elif made_parents:  # a name such as new/.
            entry = self.top
            while entry.dropped or self.find(entry.path) is not old:
                entry = entry.below
            entry.member, entry.believed_mode = m, old.mode
        else:
            self.postpone_dir(path, m, old.mode, True)

    def postpone_link(self, path, m, queue):
        old = self.find(path)
        if old and old.postponed:
            return  # tar takes it for a duplicate: the earlier one stays
        node = self.create(path, Node(FILE))
        node.postponed = Record(path=path, member=m, node=node, followers=[])
        queue.append(node.postponed)
        entry = self.pending.get(path.rpartition(b"/")[0])
        if entry and not entry.late:
            self.hold(entry)

    def hard_link(self, path, m):
        source = self.find(relative(m.target))
        if not source:
            raise OSError("hard link to a missing file")
        if source is not self.find(path):
            if source.kind == DIR:
                raise OSError("hard link to a directory")
            self.attach(path, source)

    def extract(self, m):
        if m.kind == b"V":
            if m.name:
                self.settle_dirs(m.name.rstrip(b"/"))
            return
        if m.kind == b"M" or b".." in m.name.split(b"/"):
            raise OSError("tar would not restore this member")
        path = relative(m.name.rstrip(b"/"))
        self.settle_dirs(path)
        made_parents = self.prepare(path)
        if m.kind == DIR:
            self.directory(path, m, made_parents)
        elif m.kind == LINK:
            source = self.find(relative(m.target))
            if source and source.postponed:
                self.postpone_link(path, m, source.postponed.followers)
            else:
                self.hard_link(path, m)
        elif m.kind == SYMLINK and (m.target.startswith(b"/") or b".." in m.target.split(b"/")):
            self.postpone_link(path, m, self.links)
        else:
            self.create_from(path, m)

    def finish(self):
        self.settle_dirs(b"")
        while self.links:
            link = self.links.pop()
            self.links += link.followers
            if self.find(link.path) is link.node:
                make = self.hard_link if link.member.kind == LINK else self.create_from
                make(link.path, link.member)
        self.settle_dirs(b"", late=True)


# ---- Writing

def header(name, kind, mode=0o644, uid=0, gid=0, size=0, mtime=0, target=b"", device=(0, 0)):
    def field(n, width):
        if n < 8 ** (width - 1):
            return b"%0*o\0" % (width - 1, n)
        return b"\x80" + n.to_bytes(width - 1, "big")

    h = b"".join([name[:100].ljust(100, b"\0"), field(mode, 8), field(uid, 8), field(gid, 8),
                  field(size, 12), field(mtime, 12), b" " * 8, kind, target[:100].ljust(100, b"\0"),
                  b"ustar\x0000", bytes(64), field(device[0], 8), field(device[1], 8)])
    return (h[:148] + b"%06o\0 " % sum(h) + h[156:]).ljust(BLOCK, b"\0")


def pax_header(records):
    data = b""
    for key, value in records.items():
        body = b" %s=%s\n" % (key, value)
        size = len(body)
        while size != len(body) + len(str(size)):
            size += 1
        data += b"%d" % size + body
    return header(b"PaxHeaders/member", b"x", size=len(data)) + data + bytes(-len(data) % BLOCK)


def write_member(source, out, name, node, link_to):
    m, kind = node.member, LINK if link_to else node.kind
    target = link_to or (m.target if kind == SYMLINK else b"")
    pax = {} if link_to else dict(node.extras)
    owners = {k: pax.pop(k) for k in (b"uname", b"gname") if len(pax.get(k, bytes(32))) < 32}
    length, sparse_map = m.length if kind == FILE and m else 0, b""
    if kind == FILE and m and m.regions is not None:
        pax.update({b"GNU.sparse.major": b"1", b"GNU.sparse.minor": b"0",
                    b"GNU.sparse.name": name, b"GNU.sparse.realsize": b"%d" % m.size})
        sparse_map = b"%d\n" % len(m.regions) + b"".join(b"%d\n%d\n" % r for r in m.regions)
        sparse_map += bytes(-len(sparse_map) % BLOCK)
    elif len(name) > 100:
        pax[b"path"] = name
    if len(target) > 100:
        pax[b"linkpath"] = target
    mtime = node.mtime or b"%d" % time.time()
    if not mtime.isdigit() or int(mtime) >= 8 ** 11:
        pax[b"mtime"], mtime = mtime, b"0"
    h = bytearray(header(name, kind, node.mode, node.uid, node.gid, len(sparse_map) + length,
                         int(mtime), target, m.device if m else (0, 0)))
    h[265:329] = b"".join(owners.get(k, b"").ljust(32, b"\0") for k in (b"uname", b"gname"))
    h[148:156] = b"%06o\0 " % sum(h[:148] + b" " * 8 + h[156:])
    out.write((pax_header(pax) if pax else b"") + h + sparse_map)
    if length:
        source.seek(m.offset)
        for done in range(0, length, 1 << 20):
            want = min(1 << 20, length - done)
            if out.write(source.read(want)) != want:
                raise OSError("the archive is truncated")
        out.write(bytes(-length % BLOCK))


def write_tree(source, out, root):
    """Depth first, the one order in which tar gets every directory right."""
    first_name, stack = {}, [(b"", root)]
    while stack:
        path, node = stack.pop()
        if node.kind == DIR:
            # Directories that tar would make up just so are left for it to make up.
            if node.mtime or node.gid or node.mode != IMPLIED_MODE:
                write_member(source, out, path or b"./", node, None)
            stack += [(path + name + b"/" * (child.kind == DIR), child)
                      for name, child in reversed(node.children.items())]
        else:
            write_member(source, out, path, node, first_name.get(node))
            first_name.setdefault(node, path)
    out.write(bytes(2 * BLOCK))


def main():
    if len(sys.argv) != 3:
        sys.exit("usage: compact IN OUT")
    src, dst = sys.argv[1:]
    if os.path.exists(dst) and os.path.samefile(src, dst):
        sys.exit("compact: IN and OUT are the same file")
    with open(src, "rb") as source:
        restore = Restore()
        for m in members(source):
            try:
                restore.extract(m)
            except OSError as error:
                sys.exit(f"compact: {os.fsdecode(m.name)}: {error}")
        restore.finish()
        with open(dst, "wb") as out:
            write_tree(source, out, restore.root)


if __name__ == "__main__":
    try:
        main()
    except (OSError, ValueError) as error:
        sys.exit(f"compact: {error}")
PY_EOF
chmod +x /workspace/compact
