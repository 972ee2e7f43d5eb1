"""Each story is a list of members in a folder of its own. The real tar decides what they amount to."""

import base64
import tarfile
import zlib

from pytest_unixbench.kit import Dice, remember, write

dice = Dice()
HOLE = 1 << 21


def content():
    return f"<data {dice.token()}>".encode() + dice.text(2).encode()


def patched(header, changes):
    block = bytearray(header)
    for at, value in changes.items():
        block[at : at + len(value)] = value
    block[148:156] = b" " * 8
    block[148:156] = b"%06o\0 " % sum(block)
    return bytes(block)


class Story:
    def __init__(self, top, form):
        self.top, self.form, self.members = top, form, []
        self.folder("")

    def add(self, name, kind, data=b"", target="", prefix="", pax=None):
        member = tarfile.TarInfo(f"{prefix}{self.top}/{name}")
        member.type, member.size, member.linkname = kind, len(data), target
        member.uid, member.gid = dice.randrange(2000, 2010), dice.randrange(3000, 3010)
        modes = (
            [0o755, 0o750, 0o555, 0o1777]
            if kind == tarfile.DIRTYPE
            else [0o644, 0o600, 0o4755, 0o2750, 0]
        )
        member.mode, member.mtime = dice.choice(modes), dice.randrange(1_400_000_000, 1_600_000_000)
        member.pax_headers = {"mtime": f"{member.mtime}.{dice.randrange(10**9):09}"} | (pax or {})
        header = member.tobuf(self.form, "utf-8", "surrogateescape")
        self.members.append(header + data + bytes(-len(data) % 512))

    def file(self, name, prefix=""):
        self.add(name, tarfile.REGTYPE, content(), prefix=prefix)

    def folder(self, name):
        self.add(name, tarfile.DIRTYPE)

    def link(self, name, target, prefix=""):
        self.add(name, tarfile.LNKTYPE, target=f"{prefix}{self.top}/{target}")

    def symlink(self, name, target):
        self.add(name, tarfile.SYMTYPE, target=target)

    def fifo(self, name):
        self.add(name, tarfile.FIFOTYPE)

    def sparse(self, name):
        data = content().ljust(512, b".") + content().ljust(512, b".")
        if self.form == tarfile.PAX_FORMAT:
            layout = f"3\n0\n512\n{HOLE}\n512\n{HOLE + 8192}\n0\n".encode().ljust(512, b"\0")
            values = {
                "major": "1",
                "minor": "0",
                "name": f"{self.top}/{name}",
                "realsize": str(HOLE + 8192),
            }
            self.add(
                "GNUSparseFile.0/x",
                tarfile.REGTYPE,
                layout + data,
                pax={f"GNU.sparse.{key}": value for key, value in values.items()},
            )
        else:
            self.add(name, tarfile.GNUTYPE_SPARSE, data)
            layout = b"".join(b"%011o\0" % value for value in (0, 512, HOLE, 512, HOLE + 8192, 0))
            header = patched(
                self.members.pop()[:512], {386: layout, 483: b"%011o\0" % (HOLE + 8192)}
            )
            self.members.append(header + data)


def churn():
    steps, present = [], []
    for name in dice.choices(["a", "b", "c", "d/e", "d/f"], k=20):
        linked = present and dice.random() < 0.5
        steps.append(f"link {name} {dice.choice(present)}" if linked else f"file {name}")
        present.append(name)
    return ", ".join(steps)


LONG = "report-" * 20
STORIES = {
    "files-updated": "file a, folder d, file d/b, file a, symlink s a, file d/b, folder d",
    "plain-hard-links": "file a, link b a, file c, file c",
    "link-target-updated": "file a, link b a, link c a, file a, link d a",
    "link-to-a-link": "file z, link m z, link a m, file z, file m",
    "link-to-itself": "file a, link b a, link a a, link a b",
    "links-across-folders": "folder d, file d/a, folder d.old, file d.old/x, folder e, link e/a d/a, link e/x d.old/x, folder d, file d/a",
    "name-spellings": "file a ./, file a, file b, file b /, file d//c, file d/./c, link e a ./, link f b /",
    "types-changed": "file a, folder a, file a/x, folder b, file b, fifo c, file c, file d, symlink d a, symlink e b, file e",
    "folder-listed-again": "folder d, file d/a, folder e, folder d, file f/a, folder f",
    "written-through-symlink": "folder v1, file v1/a, symlink current v1, file current/a, file current/b",
    "symlink-repointed": "folder v1, folder v2, symlink now v1, file now/a, symlink now v2, file now/a, link keep now/a, file v2/a",
    "symlink-became-folder": "folder v1, symlink now v1, file now/a, folder now, file now/b",
    "chained-symlinks": "folder d, folder d/e, symlink d/f e, symlink g d/f, file g/a, file d/e/a, file g/new/b",
    "hard-linked-symlink": "file a, symlink s a, link t s, link u s, file s",
    "hard-linked-fifo": "fifo p, link q p, link r p, file p",
    "outward-symlinks": "folder d, symlink d/up ../a, symlink d/abs /etc/hostname, file a, file a",
    "sparse-files": "sparse disk, sparse disk, sparse old, file old",
    "sparse-link-target-updated": "sparse disk, link copy disk, file disk",
    "long-names": f"file {LONG}1, link {LONG}2 {LONG}1, link {LONG}3 {LONG}2, file {LONG}1, symlink s {LONG}3",
    "odd-names": "file caf\udce9, file café, link new\nline caf\udce9, file caf\udce9, file back\\slash",
}  # fmt: skip


def archive(stories, form, label=False, owner=False):
    parts = []
    for top, steps in dice.shuffled(stories.items()):
        story = Story(top, form)
        for step in steps.split(", "):
            action, *arguments = step.split(" ")
            getattr(story, action)(*arguments)
        parts.append(b"".join(story.members))
    if label:
        volume = tarfile.TarInfo("weekly backup")
        volume.type = b"V"
        parts.insert(0, volume.tobuf(tarfile.GNU_FORMAT))
    if owner:
        parts.insert(len(parts) // 2, tarfile.TarInfo.create_pax_global_header({"uid": "2500"}))
    return b"".join(parts) + bytes(1024)


def stories():
    return STORIES | {f"random-history-{number}": churn() for number in range(3)}


simple = dict(zip(dice.words(2), STORIES.values(), strict=False))
write("example.tar", archive(simple, tarfile.GNU_FORMAT), owner="dev")
hidden = {
    "a labelled GNU archive": archive(stories(), tarfile.GNU_FORMAT, label=True),
    "a pax archive": archive(stories(), tarfile.PAX_FORMAT),
    "a pax archive with a global header": archive(stories(), tarfile.PAX_FORMAT, owner=True),
}
remember(
    archives={
        what: base64.b64encode(zlib.compress(data, 1)).decode() for what, data in hidden.items()
    }
)
