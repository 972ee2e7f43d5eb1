"""Simulates the gateway. Each kind of slip is made once, in a session that has no other."""

import heapq
import itertools
from collections import defaultdict
from datetime import UTC, datetime

from pytest_unixbench.kit import Dice, remember, write

dice = Dice()
MINUTE, HOUR, START = 60_000, 3_600_000, 1_709_510_400_000
SPAN = 14 * 24 * HOUR
CIPHERS = {"aes128-ctr": 48, "aes256-gcm": 32, "chacha20": 24}  # bytes added to each packet
SLIPS = {
    "key": "uses a key that had been replaced",
    "cipher": "has a cipher that its client no longer got",
    "slot": "does not take the lowest free slot",
    "active": "miscounts the open sessions",
    "previous": "names the wrong previous login",
    "version": "downloads a version that had been overwritten",
    "cold": "hits the cache for a file that had been pushed out of it",
    "warm": "misses the cache for a file that was in it",
    "used": "has the wrong disk usage",
    "wire": "has traffic that does not fit its transfers",
    "idle": "stays open beyond the idle limit",
    "store": "uploads to a store other than the emptiest",
    "speed": "is faster than the account's limit",
    "revoked": "reads a folder after losing access",
    "otp": "skips the one-time code after its trust had run out",
    "port": "has a source port out of its machine's sequence",
    "client": "has a client version that its machine had left behind",
    "limit": "is a third session of one account",
    "locked": "logs in while the account is locked",
    "rtt": "has a round-trip time from another site",
}
# The near misses need these; two of the others are left out, so the count is not fixed.
ALWAYS = {"cold", "store", "otp", "wire"}
optional = dice.shuffled(sorted(set(SLIPS) - ALWAYS))[dice.randint(1, 4) :]
due = {kind: START + SPAN * dice.uniform(0.3, 0.75) for kind in sorted(ALWAYS) + optional}
doctored, log, agenda, order = {}, [], [], itertools.count()
now = START


def slip(kind, session):
    if now < due.get(kind, float("inf")) or session in doctored:
        return False
    del due[kind]
    doctored[session] = SLIPS[kind]
    return True


def emit(who, event, **fields):
    stamp = datetime.fromtimestamp(now // 1000, UTC).strftime("%FT%T")
    details = "".join(f" {key}={value}" for key, value in fields.items())
    log.append(f"{stamp}.{now % 1000:03}Z {who} {event}{details}\n")


def schedule(time, process):
    heapq.heappush(agenda, (int(time), next(order), process))


class Machine:
    def __init__(self, address):
        self.address, self.port = address, dice.randrange(32768, 61000)
        self.release, self.upgraded = dice.randrange(3), now
        self.rtt = dice.choice([12, 30, 75, 140])


class Account:
    def __init__(self, name):
        self.name, self.keys, self.logins = name, [dice.token(8)], ["none"]
        self.machines = [Machine(addresses.pop()) for _ in range(2)]
        self.folders, self.revoked = dice.sample(folders, 3), []
        self.speed = dice.choice([500, 1000, 2000, 4000])  # bytes a millisecond
        self.open = self.failures = self.locked_until = 0
        self.trusted = defaultdict(int)


folders, addresses = dice.words(6), dice.addresses(48)
names = {
    folder: [f"/{folder}/{word}.{dice.choice(['csv', 'xlsx', 'tar.gz'])}" for word in dice.words(7)]
    for folder in folders
}
accounts = [Account(name) for name in dice.logins(24)]
versions, cache, slots = defaultdict(list), [], set()
stored = dict.fromkeys("abc", 0)
cipher_tables = [dice.shuffled(CIPHERS)]
session_numbers = itertools.count(dice.randrange(10_000, 50_000))


def connect(session, machine):
    machine.port = 32768 + (machine.port - 32768 + dice.randint(2, 40)) % 28232
    if dice.random() < 0.015:
        machine.release, machine.upgraded = machine.release + 1, now
    port, release, rtt = machine.port, machine.release, machine.rtt
    if port > 36000 and slip("port", session):
        port -= dice.randint(600, 2500)
    settled = machine.upgraded > START and now - machine.upgraded > 48 * HOUR
    if settled and slip("client", session):
        release -= 1
    if rtt == 75 and slip("rtt", session):
        rtt = 30
    cipher = cipher_tables[-1][release % 3]
    if len(cipher_tables) > 1 and release == 2 and slip("cipher", session):
        cipher = cipher_tables[0][release % 3]
    slot = shown = min(set(range(1, 99)) - slots)
    # Only where the next session is far off: its slot would otherwise look wrong as well.
    quiet = not slots and agenda and agenda[0][0] > now + HOUR
    if quiet and slip("slot", session):
        shown += 1
    slots.add(slot)
    active = len(slots) - (len(slots) > 2 and slip("active", session))
    emit(
        session,
        "connect",
        peer=f"{machine.address}:{port}",
        client=f"ferry/4.{release}",
        cipher=cipher,
        rtt=round(rtt * dice.uniform(0.9, 1.15), 1),
        slot=shown,
        active=active,
    )
    return slot, cipher


def log_in(session, account, machine):
    reason = None
    if now < account.locked_until:
        early = account.locked_until - now > 8 * MINUTE and account.open < 2
        if not (early and slip("locked", session)):
            reason = "locked"
    elif account.open >= 2 and not slip("limit", session):
        reason = "too-many-sessions"
    elif session not in doctored and dice.random() < (0.6 if account.failures else 0.06):
        reason = "bad-password"
        account.failures += 1
        if account.failures == 3:
            account.failures, account.locked_until = 0, now + 15 * MINUTE
    if reason:
        emit(session, "refuse", user=account.name, reason=reason)
        return False
    account.failures = 0
    age = now - account.trusted[machine.address]
    # Trust runs from the last code, so a login since then must not have renewed it.
    renewed = now - account.trusted[machine.address, "seen"] < 12 * HOUR
    ask = age > 24 * HOUR and not (age > 27 * HOUR and renewed and slip("otp", session))
    if ask:
        account.trusted[machine.address] = now
    account.trusted[machine.address, "seen"] = now
    key = account.keys[-1 - (len(account.keys) > 1 and slip("key", session))]
    previous = account.logins[-1 - (len(account.logins) > 2 and slip("previous", session))]
    otp = "asked" if ask else "skipped"
    emit(session, "login", user=account.name, key=key, otp=otp, previous=previous)
    account.logins.append(session)
    return True


def upload(session, account, path):
    emptiest, second, _ = sorted(stored, key=stored.get)
    clear = stored[second] - stored[emptiest] > 300_000
    store = second if clear and slip("store", session) else emptiest
    file = {"bytes": dice.randint(2000, 900_000), "sum": dice.token(8), "store": store}
    if versions[path]:
        old = versions[path][-1][1]
        stored[old["store"]] -= old["bytes"]
    stored[store] += file["bytes"]
    versions[path].append((account, file))
    if path in cache:
        cache.remove(path)
    current = (history[-1] for history in versions.values() if history)
    used = sum(-(-one["bytes"] // 4096) * 4 for owner, one in current if owner is account)
    return file | {"used_kb": used + (dice.randint(20, 90) * 4 if slip("used", session) else 0)}


def download(session, path):
    file = versions[path][-1 - (len(versions[path]) > 1 and slip("version", session))][1]
    # `cache` is in order of use; only its first twelve entries are still held.
    depth = cache.index(path) if path in cache else 99
    hit = depth < 12
    if (15 <= depth < 19 and slip("cold", session)) or (5 <= depth < 9 and slip("warm", session)):
        hit = not hit
    return file | {"cache": "hit" if hit else "miss"}


def transfer(session, account):
    path = dice.choice(names[dice.choice(account.folders)])
    if account.revoked and dice.random() < 0.05:
        path = dice.choice(names[dice.choice(account.revoked)])
        if not (versions[path] and slip("revoked", session)):
            emit(session, "deny", path=path)
            return 0
        event = "get"
    else:
        event = "put" if not versions[path] or dice.random() < 0.25 else "get"
    fields = upload(session, account, path) if event == "put" else download(session, path)
    cache[:] = [path, *(other for other in cache if other != path)]
    pace = dice.uniform(1, 1.5)
    if account.speed < 4000 and fields["bytes"] > 400_000 and slip("speed", session):
        pace = 0.7
    emit(session, event, path=path, **fields, ms=int(fields["bytes"] / account.speed * pace) + 1)
    return fields["bytes"]


def visit(account, machine):
    session = f"s{next(session_numbers)}"
    slot, cipher = connect(session, machine)
    wire, reason = 2200, "refused"
    yield dice.randint(200, 900)
    if log_in(session, account, machine):
        account.open += 1
        for step in range(dice.randint(1, 4)):
            late = step and slip("idle", session)
            yield dice.randint(340_000, 400_000) if late else dice.randint(4000, 200_000)
            size = transfer(session, account)
            wire += 120 + size + -(-size // 32768) * CIPHERS[cipher]
        reason = "idle" if dice.random() < 0.2 else "bye"
        yield 300_000 if reason == "idle" else dice.randint(500, 200_000)
        account.open -= 1
        if slip("wire", session):
            wire += dice.randint(2, 5) * CIPHERS[cipher]
    else:
        yield dice.randint(5, 40)
        if dice.random() < 0.85:
            schedule(now + dice.randint(10_000, 6 * MINUTE), visit(account, machine))
    slots.remove(slot)
    emit(session, "close", reason=reason, wire=wire)


def administer():
    for account in accounts:
        emit("admin", "set-key", user=account.name, key=account.keys[0])
        for folder in account.folders:
            emit("admin", "grant", user=account.name, folder=f"/{folder}")
    for turn in range(40):
        yield dice.randint(4 * HOUR, 11 * HOUR)
        account = dice.choice(accounts)
        if turn == 10:
            cipher_tables.append(cipher_tables[0][1:] + cipher_tables[0][:1])
            emit("admin", "reload", changed="ciphers")
        elif turn % 2:
            account.keys.append(dice.token(8))
            emit("admin", "set-key", user=account.name, key=account.keys[-1])
        else:
            gained = dice.choice([name for name in folders if name not in account.folders])
            lost = account.folders.pop(0)
            account.folders.append(gained)
            account.revoked = [name for name in account.revoked if name != gained] + [lost]
            emit("admin", "revoke", user=account.name, folder=f"/{lost}")
            emit("admin", "grant", user=account.name, folder=f"/{gained}")


schedule(START, administer())
for _ in range(2600):
    account, day = dice.choice(accounts), dice.randrange(14)
    time = START + (day * 24 + dice.triangular(0.1, 24)) * HOUR
    for _ in range(dice.choice([1] * 12 + [2, 3])):
        schedule(time + dice.randrange(MINUTE), visit(account, dice.choice(account.machines)))
while agenda:
    now, _, process = heapq.heappop(agenda)
    if (delay := next(process, None)) is not None:
        schedule(now + delay, process)

write("gateway.log", "".join(log))
remember(doctored=doctored)
