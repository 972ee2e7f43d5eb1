#!/bin/bash
set -e
cd /workspace
cat > seal <<'EOF_PY'
#!/usr/bin/env python3
"""usage: seal IN.a PUBLIC.txt OUT.a

Gives every non-public symbol a suffix that is unique to this library. The members stay separate and in
order, so the linker still pulls in exactly the ones that it did before.
"""

import hashlib
import os
import struct
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from types import SimpleNamespace

SHT_SYMTAB, SHT_GROUP, SHT_SYMTAB_SHNDX = 2, 17, 18
STB_LOCAL, STB_WEAK, STT_SECTION, GRP_COMDAT = 0, 2, 3, 1
SHN_LORESERVE, SHN_XINDEX = 0xFF00, 0xFFFF
LINKONCE, WARNING = b".gnu.linkonce.", b".gnu.warning."


def read_archive(path):
    """{header offset: (name, bytes)} for an ordinary or a thin archive."""
    data = path.read_bytes()
    thin = data.startswith(b"!<thin>\n")
    if not thin and not data.startswith(b"!<arch>\n"):
        raise ValueError(f"{path} is not an archive")
    members, long_names, at = {}, b"", 8
    while at + 60 <= len(data):
        name, size = data[at : at + 16].rstrip(), int(data[at + 48 : at + 58])
        body, special, origin = data[at + 60 : at + 60 + size], name in (b"/", b"//", b"/SYM64/"), b""
        if name == b"//":
            long_names = body
        elif not special:
            if name.startswith(b"/"):
                start, _, origin = name[1:].rstrip(b"/ ").partition(b":")
                name = long_names[int(start) :].split(b"\n", 1)[0]
            name = name.removesuffix(b"/")
            if origin:
                name, body = read_archive(path.parent / os.fsdecode(name))[int(origin)]
            elif thin:
                body = (path.parent / os.fsdecode(name)).read_bytes()
            members[at] = os.path.basename(name), body
        at += 60 if thin and not special else 60 + size + size % 2
    return members


def write_archive(path, members):
    def entry(name, body):
        return b"%-16s%-12d%-6d%-6d%-8d%-10d`\n" % (name, 0, 0, 0, 644, len(body)) + body + b"\n" * (len(body) % 2)

    long_names, entries = b"", []
    for name, body in members:
        name += b"/"
        if len(name) > 16:
            name, long_names = b"/%d" % len(long_names), long_names + name + b"\n"
        entries.append(entry(name, body))
    long_names += b"\n" * (len(long_names) % 2)
    path.write_bytes(b"!<arch>\n" + (entry(b"//", long_names) if long_names else b"") + b"".join(entries))
    subprocess.run(["ranlib", "-D", path], check=True)


class Layout:
    def __init__(self, form, fields):
        self.form, self.fields = struct.Struct(form), fields.split()
        self.size = self.form.size

    def read(self, data, at):
        return SimpleNamespace(**dict(zip(self.fields, self.form.unpack_from(data, at))))

    def pack(self, item):
        return self.form.pack(*(getattr(item, field, 0) for field in self.fields))


class Object:
    """A relocatable ELF file. Changed tables are written to its end, so nothing else moves."""

    def __init__(self, data):
        self.data, wide = data, data[4] == 2
        self.table, count, names = struct.unpack_from("<40xQ12xHH" if wide else "<32xI12xHH", data)
        self.shdr = Layout("<IIQQQQIIQQ" if wide else "<10I", "name type flags addr offset size link info align entsize")
        self.sym = (Layout("<IBBHQQ", "name info other shndx value size") if wide
                    else Layout("<IIIBBH", "name value size info other shndx"))
        first = self.shdr.read(data, self.table)
        self.sections = [self.shdr.read(data, self.table + n * self.shdr.size) for n in range(count or first.size)]
        self.changed = {}
        self.section_names = first.link if names == SHN_XINDEX else names
        for section in self.sections:
            section.text = self.string(self.section_names, section.name)
        index = {section.type: n for n, section in enumerate(self.sections)}
        self.symtab, self.extended, self.symbols = index.get(SHT_SYMTAB), index.get(SHT_SYMTAB_SHNDX), []
        if self.symtab:
            table, extended = self.sections[self.symtab], self.words(self.extended) if self.extended else ()
            self.symbol_names = table.link
            for n in range(table.size // self.sym.size):
                symbol = self.sym.read(data, table.offset + n * self.sym.size)
                symbol.section = (extended[n] if symbol.shndx == SHN_XINDEX
                                  else symbol.shndx if symbol.shndx < SHN_LORESERVE else 0)
                symbol.text = self.string(table.link, symbol.name)
                if symbol.info & 15 == STT_SECTION and not symbol.text:
                    symbol.text = self.sections[symbol.section].text
                self.symbols.append(symbol)
        self.globals = [symbol for symbol in self.symbols if symbol.info >> 4 != STB_LOCAL]

    def contents(self, n):
        return self.data[self.sections[n].offset : self.sections[n].offset + self.sections[n].size]

    def words(self, n):
        return struct.unpack(f"<{self.sections[n].size // 4}I", self.contents(n))

    def string(self, n, offset):
        start = self.sections[n].offset + offset
        return self.data[start : self.data.index(0, start)]

    def add_string(self, n, text):
        if n not in self.changed:
            self.changed[n] = bytearray(self.contents(n))
        self.changed[n] += text + b"\0"
        return len(self.changed[n]) - len(text) - 1

    def groups(self):
        """(name, section, its global symbols) for all that the linker keeps only one copy of."""
        inside = defaultdict(list)
        for symbol in self.globals:
            inside[symbol.section].append(symbol)
        for n, section in enumerate(self.sections):
            if section.type == SHT_GROUP:
                flags, *members = self.words(n)
                if flags & GRP_COMDAT:
                    yield self.symbols[section.info].text, section, [s for m in members for s in inside[m]]
            elif section.text.startswith(LINKONCE):
                yield section.text[len(LINKONCE) :].split(b".", 1)[-1], section, inside[n]

    def add_signature(self, text):
        self.symbols.append(SimpleNamespace(name=self.add_string(self.symbol_names, text), info=STB_WEAK << 4))
        return len(self.symbols) - 1

    def __bytes__(self):
        if self.symtab:
            self.changed[self.symtab] = b"".join(map(self.sym.pack, self.symbols))
        if self.extended:
            self.changed[self.extended] = self.contents(self.extended).ljust(4 * len(self.symbols), b"\0")
        data = bytearray(self.data)
        for n, body in self.changed.items():
            section = self.sections[n]
            if len(body) != section.size:
                data += bytes(-len(data) % 8)
                section.offset, section.size = len(data), len(body)
            data[section.offset : section.offset + len(body)] = body
        headers = b"".join(map(self.shdr.pack, self.sections))
        data[self.table : self.table + len(headers)] = headers
        return bytes(data)


def load(body, scratch):
    """An Object, or the bytes themselves if they are something else."""
    if not (body.startswith(b"\x7fELF") and body[16:18] == b"\1\0"):
        return body
    member = Object(body)
    if any(section.text.startswith(b".gnu.lto_") for section in member.sections):
        # The linker would prefer the LTO bytecode, which has the old names in it.
        if any(symbol.text == b"__gnu_lto_slim" for symbol in member.globals):
            raise ValueError("an object has no machine code: build it with -ffat-lto-objects")
        file = scratch / "member.o"
        file.write_bytes(body)
        subprocess.run(["objcopy", "-R", ".gnu.lto_*", "-R", ".gnu.debuglto_*", file], check=True)
        member = Object(file.read_bytes())
    return member


def base(name):
    return name.partition(b"@")[0]


def seal(objects, public, suffix):
    def renamed(name):
        return base(name) + suffix + name[len(base(name)) :]

    private = set()
    for member in objects:
        for symbol in member.globals:
            if symbol.shndx and base(symbol.text) not in public:
                private.add(symbol.text)
                if b"@@" in symbol.text:  # A default version answers to these names too.
                    private |= {base(symbol.text), symbol.text.replace(b"@@", b"@")}

    # The linker drops a group if it has met one of the same name, so only wholly public ones keep theirs.
    own_groups = {name for member in objects for name, _, symbols in member.groups()
                  if base(name) not in public or any(symbol.text in private for symbol in symbols)}

    for member in objects:
        for name, section, symbols in list(member.groups()):
            if name not in own_groups:
                continue
            if section.type != SHT_GROUP:
                section.name = member.add_string(member.section_names, section.text + suffix)
            elif member.symbols[section.info].info >> 4 == STB_LOCAL or name not in private:
                section.info = member.add_signature(renamed(name))
            for symbol in symbols:
                if symbol.text not in private:  # It must still give way to a customer's copy of the group.
                    symbol.info = STB_WEAK << 4 | symbol.info & 15
        for symbol in member.globals:
            if symbol.text in private:
                symbol.name = member.add_string(member.symbol_names, renamed(symbol.text))
        for section in member.sections:
            if section.text.startswith(WARNING) and section.text[len(WARNING) :] in private:
                section.name = member.add_string(member.section_names, renamed(section.text))


def main(source, listing, target):
    members = list(read_archive(source).values())
    public = {base(line.strip()) for line in listing.read_bytes().splitlines()} - {b""}
    identity = repr([sorted(public), [hashlib.sha256(body).digest() for _, body in members]])
    suffix = b".sealed_" + hashlib.sha256(identity.encode()).hexdigest()[:20].encode()
    with tempfile.TemporaryDirectory(dir=target.absolute().parent) as folder:
        scratch = Path(folder)
        members = [(name, load(body, scratch)) for name, body in members]
        seal([member for _, member in members if isinstance(member, Object)], public, suffix)
        write_archive(scratch / "out.a", [(name, bytes(member)) for name, member in members])
        os.replace(scratch / "out.a", target)


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    try:
        main(*map(Path, sys.argv[1:]))
    except (OSError, ValueError, struct.error, subprocess.CalledProcessError) as error:
        sys.exit(f"seal: {error}")
EOF_PY
chmod +x seal
echo "Wrote /workspace/seal."
