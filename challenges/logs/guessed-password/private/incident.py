"""The break-in for a seed, and the logs that hide it."""

import datetime
import gzip
import os
import random
from pathlib import Path

STAFF = ["amara", "bruno", "chen", "deploy", "elif", "farid", "greta", "hugo", "ines", "jonas"]
GUESSES = ["root", "invalid user admin", "invalid user test", "invalid user from", *STAFF]
DAY = 86_400


def break_in(seed):
    """The account, the address, and its failures before it got in."""
    rng = random.Random(seed)
    return rng.choice(STAFF), f"203.0.113.{rng.randint(2, 24)}", rng.randint(120, 400)


def write_logs(seed):
    rng, events = random.Random(f"noise {seed}"), []

    def log(time, verdict, account, address, times=1):
        text = f"{verdict} for {account} from {address} port {rng.randint(30000, 60999)} ssh2"
        sshd = f"sshd[{rng.randint(1000, 32000)}]"
        events.append((time, f"{sshd}: {text}"))
        if times > 1:
            more = f"message repeated {times - 1} times: [ {text}]" if times > 2 else text
            events.append((time, f"{sshd}: {more}"))

    def guess(address, count, start, end, accounts=GUESSES):
        while count:
            times = min(count, rng.choice([1, 1, 2, 3, 5]))
            log(rng.randrange(start, end), "Failed password", rng.choice(accounts), address, times)
            count -= times

    account, address, failures = break_in(seed)
    entry = rng.randrange(2 * DAY + 3600, 3 * DAY)
    guess(address, failures, DAY // 2, entry)
    log(entry - 30, "Failed publickey", account, address)
    log(entry, "Accepted password", account, address)
    guess(address, rng.randint(10, 40), entry + 1, 4 * DAY)
    for scanner in (f"{address}{rng.randrange(10)}", *(f"198.51.100.{n}" for n in range(7, 11))):
        guess(scanner, rng.randint(100, 600), 0, 4 * DAY)
    for name, host in zip(STAFF, rng.sample(range(2, 250), len(STAFF)), strict=True):
        guess(f"192.0.2.{host}", 700 if name == "deploy" else 4, 0, 4 * DAY, [name])
        for method in ["password", "publickey"] * 3:
            log(rng.randrange(4 * DAY), f"Accepted {method}", name, f"192.0.2.{host}")

    start = datetime.datetime(2024, 5, 30)
    Path("logs").mkdir()
    for day, name in enumerate(["auth.log.3.gz", "auth.log.2.gz", "auth.log.1", "auth.log"]):
        data = "".join(
            f"{start + datetime.timedelta(seconds=time):%b %e %T} bastion {text}\n"
            for time, text in sorted(events, key=lambda event: event[0])
            if time // DAY == day
        ).encode()
        Path("logs", name).write_bytes(gzip.compress(data, mtime=0) if ".gz" in name else data)


if __name__ == "__main__":
    write_logs(int(os.environ["UNIXBENCH_SEED"]))
