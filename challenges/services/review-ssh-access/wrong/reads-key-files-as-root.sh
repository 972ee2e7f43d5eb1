#!/usr/bin/python3
"""Decides for each account as Debian's OpenSSH 9.2 does."""
import ipaddress
import re
import subprocess
from fnmatch import fnmatchcase
from pathlib import Path

IP = Path("address.txt").read_text().strip()
KEY = Path("stolen.pub").read_text().split()[1]
CERTIFICATE = subprocess.getoutput("ssh-keygen -Lf stolen-cert.pub")
PRINCIPALS = set(re.search(r"(?s)Principals:(.*)Critical", CERTIFICATE)[1].split())
CA = next(Path("fleet").glob("*/etc/ssh/ca.pub")).read_text().split()[1]
LISTS = ("allowusers", "denyusers", "allowgroups", "denygroups")
FLAGS = "restrict no-pty no-agent-forwarding verify-required cert-authority".split()
VALUES = {"from": ".*", "command": ".*", "principals": ".*", "expiry-time": r"21\d+", "permitopen": ".+:.+", "environment": ".+=.*"}


def matches(patterns, *names):
    hits = []
    for pattern in patterns.split(","):
        bare = pattern.lstrip("!")
        try:
            hit = ipaddress.ip_address(IP) in ipaddress.ip_network(bare) if "/" in bare else False
        except ValueError:
            return False
        if hit or any(fnmatchcase(name, bare) for name in names):
            hits.append(bare == pattern)
    return bool(hits) and all(hits)


def options(text):
    """None if sshd would refuse them."""
    found = {}
    for option in re.findall(r'(?:"(?:\\"|[^"])*"|[^,])+', text):
        name, _, value = option.partition("=")
        name = name.lower()
        if name in found or not (name in FLAGS or re.fullmatch(f'"{VALUES.get(name)}"', value)):
            return None
        found[name] = value[1:-1]
    return found if matches(found.get("from", "*"), IP) else None


class Account:
    def __init__(self, host, entry):
        self.host = host
        self.name, _, self.uid, gid, _, self.home, self.shell = entry.split(":")
        rows = [line.split(":") for line in self.read("/etc/group")]
        self.groups = {row[0]: set(row[3].split(",")) - {""} for row in rows if row[2] == gid or self.name in row[3].split(",")}
        self.listing = {path: (int(mode, 8), *owner.split(":")) for mode, owner, path in map(str.split, self.read("/listing.txt"))}
        self.general, self.matched = {}, {}
        self.configure("/etc/ssh/sshd_config", self.general)
        self.setting = (self.general | self.matched).get

    def read(self, path):
        path = self.host / path.lstrip("/")
        return path.read_text().splitlines() if path.is_file() else []

    def configure(self, path, into):
        for line in self.read(path):
            word, *args = line.partition("#")[0].replace("=", " ").split() or [""]
            word = word.lower()
            if word == "match":
                facts = {"User": [self.name], "Group": self.groups, "Address": [IP], "Host": [IP]}
                holds = all(matches(value, *facts[kind]) for kind, value in zip(args[::2], args[1::2]))
                into = self.matched if holds else None
            elif into is None:
                continue
            elif word == "include":
                for name in sorted(self.listing):
                    if fnmatchcase(name, str(Path("/etc/ssh", args[0]))) and "/." not in name:
                        self.configure(name, into)
            elif word in LISTS:
                into.setdefault(word, []).extend(args)
            else:
                into.setdefault(word, " ".join(args))

    def trusted_lines(self, pattern):
        path = Path(self.home, pattern.replace("%u", self.name).replace("%U", self.uid))
        for step in [path, *path.parents]:
            mode, owner, group = self.listing.get(str(step), (0, "", ""))
            if not owner:
                return []
            shared = group != self.name or self.groups[group]  # Debian allows a private group
            unsafe = owner not in ("root", self.name) or mode & 2 or (mode & 0o20 and shared)
            if unsafe and self.setting("strictmodes") != "no" and step not in Path(self.home).parents:
                return []
        return self.read(str(path))

    def is_allowed(self):
        def listed(word, names):
            rules = [rule.partition("@") for rule in self.setting(word, [])]
            return any(fnmatchcase(name, who) and matches(where or "*", IP) for who, _, where in rules for name in names)

        shadow = next(line for line in self.read("/etc/shadow") if line.startswith(self.name + ":")).split(":")
        for kind, names in (("users", [self.name]), ("groups", self.groups)):
            if listed("deny" + kind, names) or (self.setting("allow" + kind) and not listed("allow" + kind, names)):
                return False
        locked = shadow[1].startswith("!") and self.setting("usepam") == "no"
        return not (shadow[7] or locked) and (self.shell or "/bin/sh") in self.listing

    def ways_in(self):
        """The options with which the key, and the certificate, are first accepted."""
        ways = {}
        if any(line.startswith("ssh-") and CA in line for line in self.read(self.setting("trustedusercakeys", ""))):
            roles = self.setting("authorizedprincipalsfile")
            for line in self.trusted_lines(roles) if roles else [self.name]:
                text, _, principal = line.rpartition(" ")
                if principal in PRINCIPALS and options(text) is not None:
                    ways.setdefault("certificate", options(text))
        for name in self.setting("authorizedkeysfile", ".ssh/authorized_keys .ssh/authorized_keys2").split():
            for line in self.trusted_lines(name):
                parts = re.match(r'((?:"(?:\\"|[^"])*"|\S)*?) ?ssh-ed25519 (\S+)', line)
                if not parts or (given := options(parts[1])) is None:
                    continue
                if "cert-authority" in given:
                    if parts[2] == CA and PRINCIPALS & set(given.get("principals", self.name).split(",")):
                        ways.setdefault("certificate", given)
                elif parts[2] == KEY and "principals" not in given:
                    ways.setdefault("key", given)
        revoked = self.read(self.setting("revokedkeys", ""))
        if self.setting("revokedkeys") and (not revoked or any(KEY in line or not line.startswith("ssh-") for line in revoked)):
            return {}
        accepted = self.setting("pubkeyacceptedalgorithms")
        if accepted == "-ssh-ed25519":
            ways.pop("key", None)
        if accepted == "ssh-ed25519" or self.setting("casignaturealgorithms") or CA in str(revoked):
            ways.pop("certificate", None)
        return ways

    def is_exposed(self):
        if not self.is_allowed() or self.setting("pubkeyauthentication") == "no":
            return False
        ways, root = list(self.ways_in().values()), self.setting("permitrootlogin")
        if self.uid == "0" and root:
            ways = [way for way in ways if root == "forced-commands-only" and "command" in way]
        methods = self.setting("authenticationmethods", "publickey").split()
        return bool(ways) and "publickey" in methods  # a key and its certificate count as one


with open("exposed.txt", "w") as report:
    for host in sorted(Path("fleet").iterdir()):
        for entry in (host / "etc/passwd").read_text().splitlines():
            if (account := Account(host, entry)).is_exposed():
                print(f"{account.name}@{host.name}", file=report)
