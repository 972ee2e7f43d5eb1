"""Runs vault.py under many interleavings. Prints the first broken promise, or `sound`."""

import os
import random
import sys
import types

dice = random.Random(sys.argv[1])
os.urandom = random._urandom = random.Random(0).randbytes  # so that a verdict can be repeated
random.seed(0)

import old_vault  # noqa: E402
import reader  # noqa: E402
import vault  # noqa: E402
from bucket import Bucket  # noqa: E402

NAMES = ["a", "m/1", "z"]
PIECES = [b"<%s>" % dice.randbytes(12).hex().encode() for _ in range(3)]


class Broken(BaseException):
    pass


@types.coroutine
def turn(call):
    yield call


class Remote:
    """One process's view of the bucket: before each call it waits for its turn."""

    def __init__(self, bucket):
        self.bucket = bucket

    async def get(self, key):
        await turn(("get", key, b""))
        return await self.bucket.get(key)

    async def put(self, key, body, expect=None):
        await turn(("put", key, body))
        return await self.bucket.put(key, body, expect)

    async def delete(self, key, expect=None):
        await turn(("delete", key, b""))
        return await self.bucket.delete(key, expect)

    async def list(self, prefix, after=""):
        await turn(("list", prefix, b""))
        return await self.bucket.list(prefix, after)


def at_once(coroutine):
    try:
        coroutine.send(None)
    except StopIteration as end:
        return end.value


class Call:
    def __init__(self, world, verb, *arguments):
        self.name = arguments[0] if arguments else None
        self.label = f"{verb}({self.name or ''})"
        self.content = b"".join(arguments[1]) if verb == "upload" else None
        self.body = getattr(vault, verb)(Remote(world.bucket), *arguments)
        self.next, self.done, self.made = None, False, []
        self.changes = world.changes.get(self.name)


class World:
    def __init__(self, files):
        self.bucket, self.unfinished = Bucket(), []
        for name, pieces in files:
            old = (
                old_vault.remove(self.bucket, name)
                if pieces is None
                else old_vault.upload(self.bucket, name, pieces)
            )
            at_once(old)
        self.files = {name: at_once(reader.read(self.bucket, name)) for name in NAMES}
        self.changes = dict.fromkeys(NAMES, 0)

    def start(self, *what):
        self.unfinished.append(Call(self, *what))
        return self.unfinished[-1]

    def step(self, call):
        made, call.next = call.next, None
        try:
            call.next = call.body.send(None)
        except StopIteration:
            call.done = True
        except Exception as error:
            raise Broken(f"{call.label} raised {error!r}") from None
        if made:
            call.made.append(made)
            if made[0] in ("put", "delete"):
                self.look(f"{call.label} did `{made[0]} {made[1][:24]}`")
        if call.done:
            self.unfinished.remove(call)
            if (
                call.name
                and self.files[call.name] != call.content
                and self.changes[call.name] == call.changes
            ):
                raise Broken(f"{call.label} returned without having taken effect")

    def look(self, event):
        for name in NAMES:
            try:
                content = at_once(reader.read(self.bucket, name))
            except Exception:
                raise Broken(
                    f"the file {name} is unreadable or lacks a piece after {event}"
                ) from None
            if content != self.files[name]:
                if not any(
                    (call.name, call.content) == (name, content) for call in self.unfinished
                ):
                    raise Broken(
                        f"the file {name} changed in a way that nobody asked for when {event}"
                    )
                self.files[name] = content
                self.changes[name] += 1

    def finish(self, call):
        for _ in range(20_000):
            if call.done:
                return call
            self.step(call)
        raise Broken(f"{call.label} does not finish while the others stand still")

    def upload_alone(self, name, pieces):
        stored = b"".join(filter(None, self.files.values()))
        made = self.finish(self.start("upload", name, pieces)).made
        for piece in pieces:
            if sum(body.count(piece) for _, _, body in made) > (piece not in stored):
                raise Broken(
                    "an upload with the bucket to itself sent a piece that was stored already"
                )
        return len(made)

    def collect_alone(self):
        for _ in range(3):
            self.finish(self.start("collect"))
        left = self.bucket._objects
        stored = b"".join(filter(None, self.files.values()))
        if any(piece in body and piece not in stored for piece in PIECES for body in left.values()):
            raise Broken("a piece that no file uses is left after three runs of collect")
        return left


def race(thorough):
    names, pieces = dice.sample(NAMES, dice.randint(1, 3)), PIECES[: dice.choice([1, 1, 2, 3])]

    def content():
        return dice.choices(pieces, k=dice.choice([0, 1, 1, 1, 1, 1, 1, 2]))

    def request():
        name = dice.choice(names)
        return dice.choice([("upload", name, content()), ("remove", name), ("collect",)])

    world = World(
        [(dice.choice(names), dice.choice([content(), content(), None])) for _ in range(3)]
    )
    # Calls stall at random places, most often just before a write, while others run from start to end.
    stalled, stall, at_reads = [], dice.choice([0.15, 0.3, 0.4]), dice.choice([0, 0.3])
    for _ in range(dice.randint(8, 40)):
        resumed = stalled and dice.random() < 0.15 * len(stalled) + 0.1
        call = stalled.pop(dice.randrange(len(stalled))) if resumed else world.start(*request())
        while not call.done:
            world.step(call)
            if not call.done and dice.random() < (
                stall if call.next[0] in ("put", "delete") else stall * at_reads
            ):
                stalled.append(call)
                break
    for call in dice.sample(stalled, len(stalled)):
        if dice.random() < 0.8:  # the others were killed
            world.finish(call)
    if thorough:
        if dice.random() < 0.5:
            world.upload_alone(dice.choice(names), content())
        world.collect_alone()
        for name in names:
            world.finish(world.start("remove", name))
        left = world.collect_alone()
        if len(left) > 2 or any(len(body) >= 200 for body in left.values()):
            raise Broken(f"with no files, three runs of collect leave {sorted(left)}")


def upload_cost(size):
    world = World([("a", PIECES[:1])] + [(f"old-{n}", [b"old %d" % n]) for n in range(size)])
    first = world.upload_alone("z", PIECES + PIECES)
    for n in range(size):
        at_once(vault.upload(world.bucket, f"new-{n}", [PIECES[0], b"new %d" % n]))
    return first + world.upload_alone("m/1", [*PIECES, b"<fresh>"])


try:
    for number in range(2000):
        race(thorough=number % 5 == 0)
    small, large = upload_cost(5), upload_cost(80)
    if large > small + 10:
        raise Broken(f"two uploads take {small} calls in a small store and {large} in a larger one")
    print("sound")
except Broken as broken:
    print(broken)
