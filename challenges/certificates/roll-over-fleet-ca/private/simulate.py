"""Runs rollover.py on seeded sites. After each change, any set of gateways must be able to restart."""

import contextlib
import json
import os
import random
import sys
import types
from pathlib import Path

CODE = compile(Path("/workspace/rollover.py").read_text(), "/workspace/rollover.py", "exec")
sys.path.insert(0, "/workspace")
from fleet import Unreachable  # noqa: E402

# Links, issuers and target of sites where a gateway must leave the target CA for a while.
# Such sites come from the same safe steps as the others, but too rarely to leave to chance.
KNOTS = [
    ("01 02 23 34 35 45", "201022", 0),
    ("01 02 04 05 23 45", "103300", 3),
    ("01 02 04 14 23 35", "102301", 1),
    ("01 02 13 14 26 34 35 45", "3012200", 0),
    ("01 02 03 12 34 35 46 56", "1002333", 3),
]


class Killed(BaseException):
    pass


def end(verdict):
    print(f"\n{verdict}", file=sys.__stdout__, flush=True)
    os._exit(0)


def patchwork(dice, cas):
    """Peers, and issuers that safe steps lead to from a single CA."""
    hosts = [f"gw-{number}" for number in dice.sample(range(10, 99), dice.choice([3, 4, 5, 6, 7]))]
    peers = {host: set() for host in hosts}
    links = [(host, dice.choice(hosts[:at])) for at, host in enumerate(hosts) if at]
    for one, other in links + [dice.sample(hosts, 2) for _ in range(dice.randint(1, 4))]:
        peers[one].add(other)
        peers[other].add(one)
    issuers = dict.fromkeys(hosts, dice.choice(cas))
    for _ in range(200):
        host, ca = dice.choice(hosts), dice.choice(cas)
        if all(len({issuers[other] for other in peers[peer]} | {ca}) <= 2 for peer in peers[host]):
            issuers[host] = ca
    return {host: sorted(peers[host]) for host in hosts}, issuers


def knotted(dice, cas, links, issuers):
    hosts = [f"gw-{number}" for number in dice.sample(range(10, 99), len(issuers))]
    peers = {host: [] for host in sorted(hosts)}
    for one, other in ((hosts[int(a)], hosts[int(b)]) for a, b in links.split()):
        peers[one].append(other)
        peers[other].append(one)
    return peers, {host: cas[int(ca)] for host, ca in zip(hosts, issuers, strict=True)}


class Site:
    def __init__(self, dice, knot=None):
        self.dice, self.cas, self.pairs = dice, ["amber-ca", "birch-ca", "cedar-ca", "delta-ca"], {}
        dice.shuffle(self.cas)
        self.peers, issuers = (
            knotted(dice, self.cas, *knot[:2]) if knot else patchwork(dice, self.cas)
        )
        self.disks, self.running, self.spent = {}, {}, 0
        for host, peers in self.peers.items():
            trust = {issuers[peer] for peer in peers}
            self.disks[host] = {}
            self.trust(host, trust | {dice.choice(self.cas)} if len(trust) == 1 else trust)
            self.present(host, issuers[host], "host")
            self.running[host] = self.on_disk(host)
        # The last changes by hand were never loaded.
        for host in dice.choices(list(self.peers), k=0 if knot else 12):
            old = dict(self.disks[host])
            if dice.random() < 0.5:
                self.trust(host, {dice.choice(self.cas), issuers[self.peers[host][0]]})
            else:
                self.present(host, dice.choice(self.cas), "new")
            if self.fault(host):
                self.disks[host] = old

    def trust(self, host, cas):
        self.disks[host]["trust.txt"] = "".join(f"{ca}\n" for ca in sorted(cas))

    def present(self, host, ca, stem):
        names = {"key": f"{stem}.key", "certificate": f"{stem}.crt"}
        self.disks[host] |= zip(names.values(), self.issue(host, ca), strict=True)
        self.disks[host]["tls.json"] = json.dumps(names)

    def issue(self, host, ca):
        if ca not in self.cas:
            end(f"a certificate was requested from {ca!r}, which is not a CA")
        token = f"{self.dice.getrandbits(64):016x}"
        key, certificate = (
            f"PRIVATE KEY {token}",
            f"CERTIFICATE subject={host} issuer={ca} key={token}",
        )
        self.pairs[host, key, certificate] = ca
        self.spent += 1
        return f"{key}\n", f"{certificate}\n"

    def on_disk(self, host):
        """The issuer, the trusted CAs and the key that a restart would load."""
        disk = self.disks[host]
        try:
            names = json.loads(disk["tls.json"])
            key, certificate = disk[names["key"]].strip(), disk[names["certificate"]].strip()
            return self.pairs[host, key, certificate], set(disk["trust.txt"].split()), key
        except (KeyError, ValueError, TypeError):
            end(
                "a gateway could not have restarted: it lacked a file, or a matching key and certificate"
            )

    def fault(self, host):
        issuer, trust, _ = self.on_disk(host)
        if len(trust) > 2:
            return "a gateway could not have restarted: it had more than two CAs to trust"
        for peer in self.peers[host]:
            for where, theirs in (
                ("in memory", self.running[peer]),
                ("on disk", self.on_disk(peer)),
            ):
                if issuer not in theirs[1]:
                    return (
                        f"a gateway was given a certificate whose CA a peer did not trust {where}"
                    )
                if theirs[0] not in trust:
                    return f"a gateway stopped trusting the CA of a certificate that a peer had {where}"
        return None

    def call(self, host, action, changes=False):
        self.calls += 1
        if self.calls >= self.doom:
            raise Killed
        if self.calls > 50_000:
            end("a run made 50,000 calls and did not end")
        lost = host in self.down or self.dice.random() < self.flaky
        if lost and (host in self.down or self.dice.random() < 0.5):
            raise Unreachable(host)
        result = action(self.disks[host])
        if changes and (fault := self.fault(host)):
            end(fault)
        self.doomed_after -= changes
        if self.doomed_after == 0:
            self.doom = 0
        if lost:
            raise Unreachable(host)
        return result

    def reload(self, host):
        self.running[host] = self.on_disk(host)
        self.spent += 1

    def run(self, target, rough=False):
        dice, self.calls, self.doom = self.dice, 0, float("inf")
        self.doomed_after = dice.randint(1, dice.choice([10, 40, 150])) if rough else -1
        self.down = dice.sample(list(self.peers), dice.choice([0, 0, 0, 1])) if rough else []
        self.flaky = dice.choice([0, 0, 0.01]) if rough else 0
        fleet = types.SimpleNamespace(
            target=lambda: target,
            cas=lambda: list(self.cas),
            hosts=lambda: list(self.peers),
            peers=lambda host: list(self.peers[host]),
            issue=self.issue,
            issuer=lambda certificate: certificate.split()[2].removeprefix("issuer="),
            files=lambda host: self.call(host, sorted),
            read=lambda host, name: self.call(host, lambda disk: disk.get(name)),
            write=lambda host, name, text: self.call(
                host, lambda disk: disk.update({name: text}), True
            ),
            delete=lambda host, name: self.call(
                host, lambda disk: disk.pop(name, None) and None, True
            ),
            reload=lambda host: self.call(host, lambda disk: self.reload(host), True),
        )
        module = sys.modules["rollover"] = types.ModuleType("rollover")
        module.__file__ = "/workspace/rollover.py"
        try:
            exec(CODE, module.__dict__)
            module.run(fleet)
        except Killed:
            pass
        except (Exception, SystemExit) as error:
            # A run may give up. What counts is the state that it leaves.
            self.remark = f" (a run raised {error!r:.150})"

    def finish(self, target):
        self.remark = ""
        for _ in range(3):
            self.run(target)
        for host, disk in self.disks.items():
            issuer, trust, key = self.on_disk(host)
            if (issuer, trust) != (target, {target}):
                end(
                    f"after three undisturbed runs a gateway was not on the target CA alone{self.remark}"
                )
            if self.running[host] != (issuer, trust, key):
                end(
                    "after three undisturbed runs a gateway was not running with what is on its disk"
                )
            if any("PRIVATE KEY" in text.replace(key, "") for text in disk.values()):
                end(
                    "after three undisturbed runs a gateway still had a private key that it does not use"
                )
        self.spent = 0
        self.run(target)
        if self.spent:
            end("a run reloaded or issued although the site was done")


with open(os.devnull, "w") as quiet, contextlib.redirect_stdout(quiet):
    for history in range(int(sys.argv[2])):
        dice = random.Random(f"{sys.argv[1]}/{history}")
        site, target = Site(dice), None
        for _ in range(dice.choice([1, 2, 2])):
            for _ in range(dice.choice([0, 1, 3])):
                site.run(dice.choice(site.cas), rough=True)
            # Half of the second rollovers are called off.
            target = target if target and dice.random() < 0.5 else dice.choice(site.cas)
            site.finish(target)
    for knot in KNOTS:
        site = Site(dice, knot)
        site.finish(site.cas[knot[2]])
end("all sites passed")
