cat > move-domain <<'PROGRAM'
#!/usr/bin/env python3
import base64
import hashlib
import hmac
import re
import sys

old, new = (domain.lower() for domain in sys.argv[1:3])
inventory = [row.lower().split() for row in open(sys.argv[3]) if row.strip()]
ENTRY = re.compile(r"([ \t]*(?:@\S+[ \t]+)?)([^#@\s]\S*)([ \t].*)", re.S)
# The four spellings of a name in a domain: whether the text around it starts and ends the name.
FORMS = [("{}", True, True), (".{}", False, True), ("[{}]:", True, False), (".{}]:", False, False)]


def past_stars(pattern, places):
    for at, character in enumerate(pattern):
        if at in places and character == "*":
            places = places | {at + 1}
    return places


def after(pattern, start, text):
    """The places in the pattern that the text can lead to."""
    places = past_stars(pattern, {start})
    for character in text:
        steps = {at + (pattern[at] != "*") for at in places if at < len(pattern) and pattern[at] in ("*", "?", character)}
        places = past_stars(pattern, steps)
    return sorted(places)


def translated(pattern):
    """Patterns for exactly the counterparts of those names in OLD that the pattern matches."""
    for form, starts, ends in FORMS:
        for start in [0] if starts else range(len(pattern)):
            # A star at the cut can match on both sides of it.
            head = "" if starts else pattern[:start + (pattern[start] == "*")]
            for end in after(pattern, start, form.format(old)):
                if not ends or end == len(pattern):
                    yield head + form.format(new) + pattern[end:]


def hashed(salt, host, port):
    name = host if port == "22" else f"[{host}]:{port}"
    return "|1|" + "|".join(base64.b64encode(part).decode() for part in (salt, hmac.digest(salt, name.encode(), "sha1")))


def within(host, domain):
    return f".{host}".endswith(f".{domain}")


def rewritten(hosts, revoked):
    if hosts.startswith("|"):
        salt = base64.b64decode(hosts.split("|")[2])
        host, port = next((item for item in inventory if hashed(salt, *item) == hosts), ("", ""))
        if revoked or not (within(host, old) or within(host, new)):
            yield hosts
        if within(host, old):
            yield hashed(hashlib.sha1(salt).digest(), host.removesuffix(old) + new, port)
        return
    yield hosts if revoked else hosts + "".join(f",!{d},!*.{d},![{d}]:*,![*.{d}]:*" for d in (old, new))
    patterns = {
        "!" * pattern.startswith("!") + counterpart
        for pattern in hosts.lower().split(",")
        for counterpart in translated(pattern.removeprefix("!"))
    }
    if any(not pattern.startswith("!") for pattern in patterns):
        yield ",".join(sorted(patterns))


for line in sys.stdin.buffer.read().decode("latin-1").removesuffix("\n").split("\n"):
    entry = ENTRY.fullmatch(line)
    lines = [entry[1] + hosts + entry[3] for hosts in rewritten(entry[2], "@revoked" in entry[1])] if entry else [line]
    sys.stdout.buffer.write("".join(f"{line}\n" for line in lines).encode("latin-1"))
PROGRAM
chmod +x move-domain
