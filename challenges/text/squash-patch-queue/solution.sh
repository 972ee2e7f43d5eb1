cat > squash-patches <<'PROGRAM'
#!/usr/bin/python3
"""Replays the queue on files made of references to an unseen original, learning what it can."""
import base64
import codecs
import re
import sys
import zlib
from dataclasses import dataclass, field, replace


@dataclass
class Original:
    path: str
    lines: dict = field(default_factory=dict)  # those that some hunk has shown, by number
    mode: str = None
    blob: str = None  # known for binary files only, like the size
    size: int = None


@dataclass
class File:
    source: Original = None
    parts: tuple = ()  # lines or bytes: a number stands for that one of the source
    reached: int = 0  # the source's lines from here on follow the parts
    mode: str = None
    blob: str = None

    def reach(self, count):
        missing = max(count - len(self.parts), 0)
        self.parts += tuple(range(self.reached, self.reached + missing))
        self.reached += missing


def unquoted(name):
    return codecs.decode(name[1:-1], "unicode_escape") if name.startswith('"') else name


def quoted(name):
    return '"' + re.sub(r'[^ -~]|["\\]', lambda m: f"\\{ord(m[0]):03o}", name) + '"'


def patch_text(file, entry):
    shift = 0
    for hunk in re.finditer(r"(?m)^@@ -(\d+),?(\d*) \+\d+,?(\d*) @@.*\n((?:[-+ \\].*\n)*)", entry):
        old_count, new_count = int(hunk[2] or 1), int(hunk[3] or 1)
        start = place = int(hunk[1]) - bool(old_count) + shift
        file.reach(start + old_count)
        new = []
        for sign, text, bare in re.findall(r"(.)(.*\n)(\\.*\n)?", hunk[4]):
            if place == start + old_count and len(new) == new_count:
                break  # the mail's signature
            part = text = text[:-1] if bare else text
            if sign != "+":
                part, place = file.parts[place], place + 1
                if isinstance(part, int):
                    file.source.lines[part] = text
            if sign != "-":
                new.append(part)
        file.parts = (*file.parts[:start], *new, *file.parts[place:])
        shift += new_count - old_count


def patch_binary(file, entry):
    old_blob, new_blob = re.search(r"\nindex (\w+)\.\.(\w+)", entry).groups()
    kind, rows = re.search(r"GIT binary patch\n(\w+) \d+\n((?:.+\n)+)", entry).groups()
    data = zlib.decompress(b"".join(base64.b85decode(row[1:]) for row in rows.split()))
    untouched = file.source and not file.blob
    if untouched:
        file.source.blob = old_blob
    file.blob = new_blob
    if kind == "literal":
        file.parts = tuple(map(chr, data))
        return
    stream, parts = iter(data), []
    size, _ = read_size(stream), read_size(stream)
    if untouched:
        file.source.size, file.parts = size, range(size)
    for code in stream:
        if code < 128:
            parts += [chr(next(stream)) for _ in range(code)]
        else:
            value = sum(next(stream) << 8 * bit for bit in range(7) if code >> bit & 1)
            parts += file.parts[value & 0xFFFFFFFF :][: value >> 32 or 0x10000]
    file.parts = tuple(parts)


def read_size(stream):
    byte = next(stream)
    return byte if byte < 128 else byte - 128 + (read_size(stream) << 7)


def size_bytes(size):
    return bytes([size]) if size < 128 else bytes([size % 128 + 128]) + size_bytes(size >> 7)


def replay(text):
    """All entries of one patch start from the state before it."""
    gone, made = {}, {}
    for entry in re.split(r"(?m)^diff --git ", text)[1:]:
        names = entry.split("\n")[0]
        header = dict(re.findall(r"(?m)^((?:rename|copy) (?:from|to)|(?:old|new|new file|deleted file) mode) (.*)", entry))
        old = new = None
        for verb in ("rename", "copy"):
            if f"{verb} to" in header:
                old, new = unquoted(header[f"{verb} from"]), unquoted(header[f"{verb} to"])
        if not old:
            old = new = unquoted(names[: len(names) // 2])[2:]
        if "new file mode" in header:
            file = File(mode=header["new file mode"])
        else:
            if old not in files:
                originals[old] = Original(old)
                files[old] = File(originals[old])
            file = replace(files[old])
        if file.source and not file.mode:
            shown = re.search(r"\n(?:old mode|deleted file mode|index \S+) (\d+)\n", entry)
            file.mode = file.source.mode = shown[1] if shown else file.source.mode
        file.mode = header.get("new mode", file.mode)
        (patch_binary if "\nGIT binary patch\n" in entry else patch_text)(file, entry)
        if "deleted file mode" in header or "rename to" in header:
            gone[old] = None
        if "deleted file mode" not in header:
            made[new] = file
    files.update(gone | made)


def script(old, new):
    """The fewest changes. A shared last line stays context, or git would look at the file's end."""
    if old and new and old[-1] == new[-1]:
        return [*script(old[:-1], new[:-1]), " " + old[-1]]
    row = [tuple("+" + line for line in new[:count]) for count in range(len(new) + 1)]
    for line in old:
        above, row = row, [(*row[0], "-" + line)]
        for place, other in enumerate(new):
            if line == other:
                row.append((*above[place], " " + line))
            else:
                row.append(min((*row[-1], "+" + other), (*above[place + 1], "-" + line), key=len))
    return row[-1]


def hunks(source, file):
    """One for each run of known lines that has changed."""
    count = max(source.lines, default=-1) + 1
    rest = range(file.reached, count) if file.source else ()
    sides = [[source.lines.get(part) if isinstance(part, int) else part for part in parts] + [None]
             for parts in (range(count), (*file.parts, *rest))]
    text, starts = "", [0, 0]
    while starts[0] < len(sides[0]):
        old, new = (side[start : side.index(None, start)] for side, start in zip(sides, starts))
        if old != new:
            text += f"@@ -{starts[0] + bool(old)},{len(old)} +{starts[1] + bool(new)},{len(new)} @@\n"
            for line in script(old, new):
                text += line if line.endswith("\n") else line + "\n\\ No newline at end of file\n"
        starts = [starts[0] + len(old) + 1, starts[1] + len(new) + 1]
    return text


def binary(source, file):
    if any(isinstance(part, int) for part in file.parts):
        runs = []
        for part in file.parts:
            if runs and isinstance(part, int) and isinstance(runs[-1][-1], int) and runs[-1][-1] + 1 == part and len(runs[-1]) < 0xFFFF:
                runs[-1].append(part)
            else:
                runs.append([part])
        kind, data = "delta", size_bytes(source.size) + size_bytes(len(file.parts))
        for run in runs:
            data += b"\xff" + (run[0] | len(run) << 32).to_bytes(7, "little") if isinstance(run[0], int) else bytes([1, ord(run[0])])
    else:
        kind, data = "literal", "".join(file.parts).encode("latin-1")
    text = f"index {source.blob or '0' * 40}..{file.blob or '0' * 40}\nGIT binary patch\n{kind} {len(data)}\n"
    packed = zlib.compress(data)
    for start in range(0, len(packed), 26):
        row = packed[start : start + 26]
        text += chr(64 + len(row)) + base64.b85encode(row, pad=True).decode() + "\n"
    return text + "\n"


def emit(source, path, file, verb=None):
    old, new = quoted("a/" + (source.path or path)), quoted("b/" + (path or source.path))
    text = ""
    if not source.path:
        text = f"new file mode {file.mode}\n"
    elif not path:
        text = f"deleted file mode {source.mode}\n"
    elif file.mode not in (None, source.mode):
        text = f"old mode {source.mode}\nnew mode {file.mode}\n"
    if verb:
        text += f"{verb} from {quoted(source.path)}\n{verb} to {quoted(path)}\n"
    if file.blob or (source.blob and not file.source):
        text += binary(source, file) if file.blob != source.blob else ""
    elif changes := hunks(source, file):
        text += f"--- {old if source.path else '/dev/null'}\n+++ {new if path else '/dev/null'}\n{changes}"
    if text:
        sys.stdout.buffer.write(f"diff --git {old} {new}\n{text}".encode("latin-1"))


files, originals = {}, {}
for name in sys.argv[1:]:
    with open(name, encoding="latin-1", newline="") as patch:
        replay(patch.read())
files = {path: file for path, file in files.items() if file}
entries = []
for path, source in originals.items():
    heirs = [name for name, file in files.items() if file.source is source]
    if not heirs:
        again = files.get(path)
        if again and not again.source and again.mode[:2] == source.mode[:2]:
            emit(source, path, files.pop(path))
        else:
            emit(source, None, File())  # deletions come first, to make room
    for name in heirs:
        verb = None if name == path else "rename" if path not in heirs and name == heirs[-1] else "copy"
        entries.append((source, name, files[name], verb))
entries += [(Original(None), path, file) for path, file in files.items() if not file.source]
for entry in entries:
    emit(*entry)
PROGRAM
chmod +x squash-patches
