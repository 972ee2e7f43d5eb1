#!/bin/bash
cat > /workspace/move-domain <<'PY_EOF'
#!/usr/bin/env python3
"""move-domain OLD NEW INVENTORY < known_hosts > new_known_hosts

Each entry becomes up to two: one for the names outside both domains (a revocation
stays whole), and one that matches in NEW exactly what the entry matched in OLD.
"""
import base64
import hmac
import os
import re
import sys

ENTRY = re.compile(r"([ \t]*(?:@(cert-authority|revoked)[ \t]+)?)([^ \t#@][^ \t]*)([ \t].*)", re.S)
HASHED = re.compile(r"\|1\|([A-Za-z0-9+/]{27}=)\|[A-Za-z0-9+/]{27}=")


def remainders(glob, text):
    """What can be left of a glob once it has consumed the text."""
    def skip_stars(rests):
        return rests | {r[1:] for r in rests if r.startswith("*")}

    rests = skip_stars({glob})
    for char in text:
        rests = skip_stars({r if r[0] == "*" else r[1:]
                            for r in rests if r and r[0] in ("*", "?", char)})
    return rests


def project(pattern, source, dest):
    """Yield (shape, glob): globs for the counterparts in dest of the pattern's names in source.

    The shape is the glob for all names of that form: with or without subdomain and port.
    """
    glob = re.sub(r"\*+", "*", pattern.lower())

    def ports(rest, text):
        return sorted(r for r in remainders(rest, text) if re.fullmatch(r"[0-9*?]+", r))

    for dot in ("", "."):  # a name may be written with the root's dot
        old, new = source + dot, dest + dot
        if "" in remainders(glob, old):
            yield new, new
        for port in ports(glob, f"[{old}]:"):
            yield f"[{new}]:*", f"[{new}]:{port}"
        for i in range(len(glob)):
            # A star at the cut can match on both sides of it.
            head, rest = glob[:i + (glob[i] == "*")], glob[i:]
            if not head or "]" in head:
                continue
            if "[" not in head and "" in remainders(rest, f".{old}"):
                yield f"*.{new}", f"{head}.{new}"
            if head[0] in "[*?":
                for port in ports(rest, f".{old}]:"):
                    yield f"[*.{new}]:*", f"{'[*' if head == '*' else head}.{new}]:{port}"


def inside(pattern, domain):
    """Whether a name or pattern plainly cannot reach beyond the domain."""
    d = re.escape(domain) + r"\.?"
    return re.search(rf"(?:^|\.){d}$|(?:^\[|\.){d}\]:", pattern.lower())


def hashed(name, salt):
    digest = hmac.digest(salt, name.encode("latin-1"), "sha1")
    return "|1|" + "|".join(base64.b64encode(x).decode() for x in (salt, digest))


def move_hashed(field, revoked, old, new, inventory):
    m = HASHED.fullmatch(field)
    salt = m and base64.b64decode(m[1])
    name = m and next((n for n in inventory if hashed(n, salt) == field), None)
    if not name or revoked or not (inside(name, old) or inside(name, new)):
        yield field
    if name and inside(name, old):
        before, _, after = name.rpartition(old)
        yield hashed(before + new + after, os.urandom(20))


def move_patterns(field, revoked, old, new):
    def join(wanted, barred):
        return ",".join(dict.fromkeys(wanted + ["!" + p for p in barred]))

    def moved(patterns):
        return [glob for p in patterns for _, glob in project(p, old, new)]

    patterns = field.split(",")
    # No host begins with |, # or @, and at the front they would change the line's meaning.
    wanted = [p for p in patterns if p and p[0] not in "!|#@"]
    barred = [p[1:] for p in patterns if p.startswith("!")]
    others = [p for p in wanted if not inside(p, old) and not inside(p, new)]
    fence = [shape for p in others for d in (old, new) for shape, _ in project(p, d, d)]
    if revoked or (others == wanted and not fence):
        yield field
    elif others:
        yield join(others, barred + fence)
    if arrivals := moved(wanted):
        yield join(arrivals, moved(barred))


def main():
    if len(sys.argv) != 4:
        sys.exit("usage: move-domain OLD NEW INVENTORY < known_hosts > new_known_hosts")
    old, new = (d.lower().strip(".") for d in sys.argv[1:3])
    inventory = set()
    with open(sys.argv[3], encoding="latin-1") as f:
        for words in map(str.split, f):
            if words and not words[0].startswith("#"):
                host = words[0].lower()
                inventory.add(host)  # ssh falls back on the bare name for any port
                if words[1:] and int(words[1]) != 22:
                    inventory.add(f"[{host}]:{int(words[1])}")
    for raw in sys.stdin.buffer:
        line = raw.decode("latin-1").removesuffix("\n")
        lines = [line]
        if m := ENTRY.fullmatch(line):
            lead, marker, field, rest = m.groups()
            if field.startswith("|"):
                fields = move_hashed(field, marker == "revoked", old, new, inventory)
            else:
                fields = move_patterns(field, marker == "revoked", old, new)
            lines = [lead + f + rest for f in fields]
        for line in lines:
            sys.stdout.buffer.write(line.encode("latin-1") + b"\n")


if __name__ == "__main__":
    main()
PY_EOF
chmod +x /workspace/move-domain
