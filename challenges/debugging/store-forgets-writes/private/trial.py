"""Runs store.py on a simulated disk that fails. Prints the first broken promise, or `sound`."""

import json
import random
import struct
import sys
import zlib
from itertools import pairwise

from store import Store

dice, LOG, HEADER = random.Random(sys.argv[1]), sys.argv[2], struct.Struct(sys.argv[3] + "II")


class Broken(BaseException):
    pass


class Killed(BaseException):
    pass


def change(content, offset, data):
    """A write, or with `data` None a truncation."""
    content.extend(bytes(max(0, offset - len(content))))
    if data is None:
        del content[offset:]
    else:
        content[offset : offset + len(data)] = data


class File:
    def __init__(self, content=b""):
        self.seen, self.saved, self.pending = bytearray(content), bytearray(content), []

    def partly_saved(self):
        content, share = bytearray(self.saved), dice.choice([0, 0.5, 0.8, 1])
        for offset, data in self.pending:
            cuts = (
                sorted([0, len(data), dice.randint(0, len(data)), dice.randint(0, len(data))])
                if data
                else []
            )
            for part in [(offset + a, data[a:b]) for a, b in pairwise(cuts) if a < b] or [
                (offset, data)
            ]:
                if dice.random() < share:
                    change(content, *part)
        return content


class Flash:
    def __init__(self, files):
        self.seen, self.saved, self.pending, self.written = dict(files), dict(files), [], 0

    def after_power_cut(self):
        files = dict(self.saved)
        for names in self.pending:
            if dice.random() < 0.5:
                files.update(names)
        return Flash({name: File(file.partly_saved()) for name, file in files.items() if file})


class Disk:
    """One program's handle. Each call fails with the chance `risk`."""

    def __init__(self, flash, story):
        self._flash, self._story, self._risk, self._failed, self._dead = (
            flash,
            story,
            0,
            False,
            False,
        )

    def _call(self, what, work, partly=None):
        if self._dead:
            raise Killed
        if dice.random() >= self._risk * (
            2 if what == "sync" else 0.3 if what in ("read", "names") else 1
        ):
            return work()
        self._dead, self._failed = dice.random() < 0.3, True
        self._story.append(f"killed at {what}" if self._dead else f"{what} fails")
        dice.choice([work, lambda: None] if self._dead or not partly else [work, partly, partly])()
        raise Killed if self._dead else OSError(5, "Input/output error")

    def _file(self, name):
        if name not in self._flash.seen:
            raise FileNotFoundError(2, "No such file", name)
        return self._flash.seen[name]

    def _change(self, file, offset, data):
        if data != b"":
            change(file.seen, offset, data)
            file.pending.append((offset, data))
            self._flash.written += len(data or "")

    def _name(self, names):
        self._flash.seen = {name: file for name, file in (self._flash.seen | names).items() if file}
        self._flash.pending.append(names)

    def names(self):
        return self._call("names", lambda: sorted(self._flash.seen))

    def read(self, name):
        return self._call("read", lambda: bytes(self._file(name).seen))

    def create(self, name):
        if name in self._flash.seen:
            raise FileExistsError(17, "File exists", name)
        self._call("create", lambda: self._name({name: File()}))

    def write(self, name, offset, data):
        file, data = self._file(name), bytes(data)
        self._call(
            "write",
            lambda: self._change(file, offset, data),
            lambda: self._change(file, offset, data[: dice.randint(0, len(data))]),
        )

    def truncate(self, name, size):
        self._call("truncate", lambda: self._change(self._file(name), size, None))

    def rename(self, old, new):
        self._call("rename", lambda: self._name({old: None, new: self._file(old)}))

    def remove(self, name):
        self._file(name)
        self._call("remove", lambda: self._name({name: None}))

    def sync(self, name):
        file = self._file(name)

        def save():
            for part in file.pending:
                change(file.saved, *part)
            file.pending = []

        def give_up():
            file.saved, file.pending = file.partly_saved(), []

        self._call("sync", save, give_up)

    def sync_folder(self):
        def save():
            self._flash.saved, self._flash.pending = dict(self._flash.seen), []

        self._call("sync_folder", save)


def applied(state, changes):
    return {key: value for key, value in (state | changes).items() if value is not None}


def record(changes):
    body = json.dumps(changes).encode()
    return HEADER.pack(len(body), zlib.crc32(body)) + body


def as_the_tool_reads(flash):
    log, state, at = bytes(flash.seen[LOG].seen) if LOG in flash.seen else b"", {}, 0
    while at + 8 <= len(log):
        size, crc = HEADER.unpack_from(log, at)
        body = log[at + 8 : at + 8 + size]
        if not body or zlib.crc32(body) != crc:
            break
        state, at = applied(state, json.loads(body)), at + 8 + size
    return state


def batch():
    def value():
        return dice.choice(
            [
                None,
                None,
                "",
                f"é{dice.randrange(1000)}",
                str(dice.randrange(10)) * dice.choice([9, 90, 3000]),
            ]
        )

    return {key: value() for key in dice.sample("abc", dice.choice([0, 1, 1, 2, 2, 3]))}


def check_space(flash, state):
    if sum(len(file.seen) for file in flash.seen.values()) > 4 * len(json.dumps(state)) + 4096:
        raise Broken("the files take up more room than promised")


def life(story):
    """One machine's history. `possible` holds every state that the promises allow so far."""
    flash, possible = Flash({}), [{}]
    if dice.random() < 0.5:
        old = batch()
        remains = dice.choice(
            [b"", bytes(40), record({"a": "torn"})[:-3], bytes(8) + record({"a": "torn"})[8:]]
        )
        flash, possible = Flash({LOG: File(record(old) + remains)}), [applied({}, old)]
    store, risk, changes = None, dice.choice([0.05, 0.15, 0.3]), batch()
    for _ in range(25):
        verb = dice.choice(["commit", "commit", "items"]) if store else "open"
        if verb == "open":
            disk = Disk(flash, story)
        disk._failed, disk._risk = False, dice.choice([0, risk, risk])
        story.append(verb)
        try:
            if verb == "open":
                store = Store(disk)
            elif verb == "commit":
                changes = changes if dice.random() < 0.15 else batch()
                outcomes = [applied(state, changes) for state in possible]
                possible += [state for state in outcomes if state not in possible]
                store.commit(dict(changes))
                possible = outcomes
                if as_the_tool_reads(flash) not in possible:
                    raise Broken(
                        "the engineers' tool would not find the committed state in the log"
                    )
            else:
                found = store.items()
                if found not in possible:
                    raise Broken("items() returns a state that the promises rule out")
                possible = [dict(found)]
                found.clear()
        except Killed:
            store = None
        except OSError:
            if not disk._failed:
                raise
        if Store(Disk(flash.after_power_cut(), [])).items() not in possible:
            raise Broken("a power cut now would bring back a state that the promises rule out")
        if (fate := dice.random()) < 0.25:
            store = None
            story.append("power cut" if fate < 0.06 else "exit")
            flash = flash.after_power_cut() if fate < 0.06 else flash
    story.append("then a long spell without faults")
    store = Store(Disk(flash, story))
    for changes in [{"a": "x" * 3000}, {"b": "y" * 3000}, dict.fromkeys("abc")]:
        store.commit(changes)
    check_space(flash, {})


def wear():
    state = {f"key {n}": "v" * 90 for n in range(100)}
    flash = Flash({LOG: File(record(state))})
    for n in range(400):
        changes = {f"key {n % 100}": f"{n:090}"}
        Store(Disk(flash, [])).commit(changes)
        state |= changes
        check_space(flash, state)
    if flash.written > 400 * 2000:
        raise Broken(
            f"opening and committing 100 bytes writes {flash.written // 400} bytes on average"
        )


story = []
try:
    for _ in range(700):
        story.clear()
        life(story)
    story[:] = ["many small commits"]
    wear()
    print("sound")
except (Broken, Exception) as fault:
    print(
        fault if isinstance(fault, Broken) else f"the store raises {fault!r:.100}",
        "after:",
        ", ".join(story[-12:]),
    )
