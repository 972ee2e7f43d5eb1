import base64
import fnmatch
import hmac
import re

from pytest_unixbench.kit import plant

ENTRY = re.compile(r"[ \t]*(?:(@cert-authority|@revoked) +)?([^#@\s]\S*)[ \t]+(\S+)[ \t]+(\S+)")
KINDS = {None: "key", "@cert-authority": "certificate authority", "@revoked": "revocation"}


def any_of(patterns):
    """As in OpenSSH's match.c: only * and ? are special, and case does not count."""
    parts = [fnmatch.translate(pattern.lower().replace("[", "[[]")) for pattern in patterns]
    return re.compile("|".join(parts) or "(?!)").match


def matching(hosts, names):
    if hashed := re.fullmatch(r"\|1\|([\w+/]{27}=)\|([\w+/]{27}=)", hosts):
        salt, digest = map(base64.b64decode, hashed.groups())
        return [name for name in names if hmac.digest(salt, name.encode(), "sha1") == digest]
    patterns = [] if hosts.startswith("|") else hosts.split(",")
    wanted = any_of(pattern for pattern in patterns if not pattern.startswith("!"))
    barred = any_of(pattern[1:] for pattern in patterns if pattern.startswith("!"))
    return [name for name in names if wanted(name) and not barred(name)]


def lookup(text, names):
    found = {name: set() for name in names}
    for entry in filter(None, map(ENTRY.match, text.split("\n"))):
        marker, hosts, *key = entry.groups()
        for name in matching(hosts, names):
            found[name].add((KINDS[marker], *key))
    return found


def moved(name, source, destination):
    """The name's counterpart, or None if it is not in the source domain."""
    parts = re.fullmatch(rf"(\[?(?:.*\.)?){re.escape(source)}(\]:\d+)?", name)
    return parts and parts[1] + destination + (parts[2] or "")


def revocations(entries):
    return {entry for entry in entries if entry[0] == "revocation"}


def check(sandbox, case):
    old, new, original = case["old"], case["new"], base64.b64decode(case["known_hosts"])
    folder = plant(sandbox, {"in": original, "inventory": case["inventory"]}, user="dev")
    ran = sandbox.run(
        f"/workspace/move-domain {old} {new} inventory <in >out", user="dev", cwd=folder, timeout=60
    )
    assert not ran.exit_code, f"move-domain failed: {ran.stderr[-300:]}"
    source, result = (
        original.decode("latin-1"),
        sandbox.read_bytes(f"{folder}/out").decode("latin-1"),
    )
    for line in source.split("\n"):
        assert not line.startswith("#") or line in result.split("\n"), "a comment line was lost"
    for secret in case["secrets"]:
        assert secret not in result, f"the name of {secret}, which was hashed, became readable"

    names = {moved(name, old, new) or moved(name, new, old) or name for name in case["names"]}
    names = sorted(names.union(case["names"]))
    had, has = lookup(source, names), lookup(result, names)
    for name in names:
        expected = had[name]
        if counterpart := moved(name, new, old):
            expected = had[counterpart] | revocations(expected)
        elif moved(name, old, new):
            expected = revocations(expected)
        for verb, entries in (
            ("lacks", expected - has[name]),
            ("wrongly has", has[name] - expected),
        ):
            if entries:
                kind, _, key = min(entries)
                hosts = [
                    entry[2]
                    for entry in map(ENTRY.match, source.split("\n"))
                    if entry and entry[4] == key
                ]
                raise AssertionError(
                    f"after moving {old} to {new}, {name} {verb} the {kind} that was listed for {hosts}"
                )


def test_trust_follows_the_domain(sandbox, facts):
    for case in facts["cases"]:
        check(sandbox, case)
