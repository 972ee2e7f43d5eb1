"""Runs prune.py through seeded histories. Jobs are client.py's, pausing at each call to the store."""

import contextlib
import hashlib
import json
import os
import random
import sys
import types
from pathlib import Path

CODE = compile(Path("/workspace/prune.py").read_text(), "/workspace/prune.py", "exec")
CHUNKS = {
    hashlib.sha256(data).hexdigest(): data for data in (b"chunk body %d." % n for n in range(4))
}


class Killed(BaseException):
    pass


def end(verdict):
    print(f"\n{verdict}", file=sys.__stdout__, flush=True)
    os._exit(0)


class World:
    def __init__(self, dice):
        self.dice, self.objects, self.snapshots, self.jobs = dice, {}, {}, {}
        self.hosts = ["db-1", "db-10", "web"][: dice.choice([1, 2, 2, 3])]
        self.counters = {host: dice.randrange(1, 9000) for host in self.hosts}
        self.data = {host: dice.sample(list(CHUNKS), 2) for host in self.hosts}
        self.pace, self.kills = dice.choice([0.1, 0.3, 0.6]), dice.choice([0, 0, 0.3, 0.6])
        self.calls = self.doom = 0

    def newest(self, host):
        return max(
            (key for key in self.snapshots if key.startswith(f"snapshots/{host}/")), default=None
        )

    def backup(self, host, job):
        names = list(self.data[host])
        yield
        known = self.snapshots.get(self.newest(host), [])
        for name in names:
            if name not in known:
                yield
                if f"chunks/{name}" not in self.objects:
                    yield
                    self.objects[f"chunks/{name}"] = CHUNKS[name]
        yield "ready"
        self.snapshots[f"snapshots/{host}/{job}"] = names
        self.objects[f"snapshots/{host}/{job}"] = json.dumps(names).encode()
        self.check("a backup finished, but prune had deleted a chunk that it relied on")

    def restore(self, snapshot):
        for name in self.snapshots[snapshot]:
            yield
            if f"chunks/{name}" not in self.objects:
                yield "ready"
                if f"attic/{name}" not in self.objects and snapshot in self.snapshots:
                    end(
                        "a restore failed: a chunk was not in chunks/ when it looked there, nor in attic/ when it looked next"
                    )

    def start(self, host, restoring=False):
        def job(number):
            self.objects[f"running/{host}/{number}"] = b""
            yield from (
                self.restore(self.dice.choice(list(self.snapshots)))
                if restoring
                else self.backup(host, number)
            )
            yield
            self.objects.pop(f"running/{host}/{number}", None)

        self.counters[host] += 1
        self.jobs[host] = job(f"{self.counters[host]:08}")
        next(self.jobs[host])

    def advance(self, host, steps=99, until=""):
        for _ in range(steps if host in self.jobs else 0):
            state = next(self.jobs[host], "done")
            if state == "done":
                del self.jobs[host]
            if state in ("done", until):
                return

    def forget(self, chance=1):
        newest = [self.newest(host) for host in self.hosts]
        for key in list(self.snapshots):
            if key not in newest and self.dice.random() < chance:
                del self.snapshots[key], self.objects[key]

    def stir(self):
        dice, host = self.dice, self.dice.choice(self.hosts)
        roll = dice.random()
        if host in self.jobs and roll < 0.04:
            del self.jobs[host]
        elif host in self.jobs and roll < 0.25:
            self.advance(host, dice.randint(1, 3))
        else:
            self.advance(host)
            if dice.random() < 0.45:
                self.data[host] = dice.sample(list(CHUNKS), dice.randint(1, 2))
            if dice.random() < 0.8:
                self.start(host, restoring=bool(self.snapshots) and dice.random() < 0.25)
                self.advance(host, dice.choice([0, 2, 99, 99, 99]), until="ready")
        self.forget(dice.choice([0, 0.5, 1, 1]))

    def check(self, complaint):
        for key, names in self.snapshots.items():
            if self.objects.get(key) != json.dumps(names).encode():
                end("prune changed or deleted a snapshot")
            for name in names:
                if (
                    self.objects.get(f"chunks/{name}", self.objects.get(f"attic/{name}"))
                    != CHUNKS[name]
                ):
                    end(complaint)

    def turn(self):
        """What happens before each of prune's calls."""
        self.calls += 1
        if self.doom and self.calls >= self.doom:
            raise Killed
        if self.calls > 5000:
            end("a prune run made 5,000 calls on a store with four chunks, and did not end")
        while self.dice.random() < self.pace:
            self.stir()

    def prune(self):
        self.calls = 0
        self.doom = (
            self.dice.randint(2, max(self.longest, 8)) if self.dice.random() < self.kills else 0
        )
        module = sys.modules["prune"] = types.ModuleType("prune")
        module.__file__ = "/workspace/prune.py"
        try:
            exec(CODE, module.__dict__)
            module.prune(Store(self))
            self.longest = max(self.longest, self.calls)
        except Killed:
            pass
        except Exception as error:
            if not self.doom or self.calls < self.doom:
                end(f"prune raised {error!r:.200}")

    def live(self):
        self.longest = 0
        for _ in range(14):
            for _ in range(self.dice.choice([0, 1, 2, 4])):
                self.stir()
            self.prune()

    def settle(self, busy):
        self.pace = self.kills = 0
        for host in self.hosts:
            self.advance(host)
            self.start(host)
            self.advance(host)
        for _ in range(8):
            for host in self.hosts if busy else []:
                self.start(host)
            self.prune()
            for host in self.hosts:
                self.advance(host)
        needed = {name for names in self.snapshots.values() for name in names}
        for name, data in CHUNKS.items():
            places = [key for key, value in self.objects.items() if data in value]
            if places != [f"chunks/{name}"] * (name in needed):
                kind = "a chunk in use" if name in needed else "an unused chunk"
                folders = " and ".join(key.split("/")[0] + "/" for key in places)
                end(
                    f"after eight rounds on {'a busy' if busy else 'an idle'} store, {kind} was in {folders}"
                )


class Store:
    def __init__(self, world):
        self._turn, self._check, self._objects = world.turn, world.check, world.objects

    def list(self, prefix):
        self._turn()
        return sorted(key for key in self._objects if key.startswith(prefix))

    def exists(self, key):
        return self.get(key) is not None

    def get(self, key):
        self._turn()
        return self._objects.get(key)

    def put(self, key, value):
        self._turn()
        self._objects[key] = bytes(value)
        self._check("prune overwrote a chunk that a snapshot needs")

    def delete(self, key):
        self._turn()
        self._objects.pop(key, None)
        self._check("prune deleted the last copy of a chunk that a snapshot needs")

    def rename(self, old, new):
        if not self.exists(old):
            return False
        self._objects[new] = self._objects.pop(old)
        self._check("prune moved a chunk that a snapshot needs to where no restore looks")
        return True


sys.path.insert(0, "/workspace")
with open(os.devnull, "w") as quiet, contextlib.redirect_stdout(quiet):
    for history in range(int(sys.argv[2])):
        world = World(random.Random(f"{sys.argv[1]}/{history}"))
        world.live()
        world.settle(busy=history % 3)
end(f"all {sys.argv[2]} histories passed")
