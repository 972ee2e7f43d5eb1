#!/bin/bash
cat > /workspace/rollover.py <<'PY_EOF'
"""Move a site to its target CA, one safe step at a time.

Any gateway may restart at any moment, so a reload is always safe. Every gateway is first
brought to run what is on its disk, and each change is loaded before the next one is made.
A marker file, removed before a change and written after the reload, records that the two agree.
"""

import hashlib
import json
import re
import secrets
from collections import deque

PREFIX = "rollover-"
MARKER = "rollover.loaded"
TRUST_SLOTS = 2
PRIVATE_KEY = re.compile(
    r"^PRIVATE KEY \S+\s*$|PRIVATE KEY [0-9a-f]{8}|-----BEGIN [A-Z ]*PRIVATE KEY-----", re.M)


class Gateway:
    def __init__(self, fleet, host):
        self.fleet, self.host = fleet, host
        self.tls = json.loads(fleet.read(host, "tls.json"))
        self.certificate = fleet.read(host, self.tls["certificate"])
        self.trust = {line.strip() for line in fleet.read(host, "trust.txt").splitlines()} - {""}
        self.marker = fleet.read(host, MARKER)

    @property
    def issuer(self):
        return self.fleet.issuer(self.certificate)

    def load(self):
        state = json.dumps([self.tls, self.certificate, sorted(self.trust)], sort_keys=True)
        digest = hashlib.sha256(state.encode()).hexdigest() + "\n"
        if self.marker != digest:
            self.fleet.reload(self.host)
            self.fleet.write(self.host, MARKER, digest)
            self.marker = digest

    def change(self, name, text):
        self.fleet.delete(self.host, MARKER)
        self.marker = None
        self.fleet.write(self.host, name, text)
        self.load()

    def set_trust(self, cas):
        if cas != self.trust:
            self.trust = cas
            self.change("trust.txt", "".join(ca + "\n" for ca in sorted(cas)))

    def set_issuer(self, ca):
        key, self.certificate = self.fleet.issue(self.host, ca)
        stem = PREFIX + secrets.token_hex(8)
        self.tls = {**self.tls, "key": stem + ".key", "certificate": stem + ".crt"}
        self.fleet.write(self.host, self.tls["key"], key)
        self.fleet.write(self.host, self.tls["certificate"], self.certificate)
        self.change("tls.json", json.dumps(self.tls))

    def clean(self):
        keep = {"tls.json", "trust.txt", MARKER, self.tls["key"], self.tls["certificate"]}
        for name in self.fleet.files(self.host):
            if name not in keep and (
                    re.fullmatch(PREFIX + r"[0-9a-f]{16}\.(key|crt)", name)
                    or PRIVATE_KEY.search(self.fleet.read(self.host, name) or "")):
                self.fleet.delete(self.host, name)


def plan(start, peers, cas, target):
    """The fewest reissues (gateway, CA) that never overfill a trust list.

    They may detour through other CAs. A way exists, since every step can be undone
    and the site began with a single CA.
    """
    goal = (target,) * len(start)
    came_from, queue = {start: None}, deque([start])
    while goal not in came_from:
        if not queue:
            raise RuntimeError("no safe way to the target CA")
        state = queue.popleft()
        needed = [{state[p] for p in group} for group in peers]
        for i, group in enumerate(peers):
            allowed = set(cas)
            for p in group:
                if len(needed[p]) >= TRUST_SLOTS:
                    allowed &= needed[p]
            for ca in sorted(allowed):
                after = state[:i] + (ca,) + state[i + 1:]
                if after not in came_from:
                    came_from[after] = state, (i, ca)
                    queue.append(after)
    steps, state = [], goal
    while came_from[state]:
        state, step = came_from[state]
        steps.append(step)
    return steps[::-1]


def roll_over(fleet):
    target, hosts = fleet.target(), list(fleet.hosts())
    peers = [[hosts.index(p) for p in fleet.peers(host)] for host in hosts]
    gateways = [Gateway(fleet, host) for host in hosts]
    for gateway in gateways:
        gateway.load()
    for i, ca in plan(tuple(g.issuer for g in gateways), peers, fleet.cas(), target):
        for p in peers[i]:
            needed = {gateways[q].issuer for q in peers[p]} | {ca}
            if not needed <= gateways[p].trust:
                gateways[p].set_trust(needed)
        gateways[i].set_issuer(ca)
    for gateway in gateways:
        gateway.set_trust({target})
        gateway.clean()


def run(fleet):
    """One run. `fleet` has the methods of fleet.Fleet."""
    try:
        roll_over(fleet)
    except Exception as error:
        # Every stopping point is safe, and the next run carries on.
        if type(error).__name__ != "Unreachable":
            raise
PY_EOF
