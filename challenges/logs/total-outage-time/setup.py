import gzip
from datetime import datetime
from zoneinfo import ZoneInfo

from pytest_unixbench.kit import Dice, remember, write

dice = Dice()
servers = [f"web-{number:02}" for number in sorted(dice.sample(range(1, 30), dice.randint(3, 4)))]
pools = {"shop": servers, "shop-admin": servers[:2]}
FAILED, MAINTENANCE = "is DOWN, reason: connection refused", "is DOWN for maintenance"


def history(pool, episodes):
    """The pool's messages, and the stretches when all its servers were down."""
    clock, messages, outages = 0, [], []

    def say(message):
        nonlocal clock
        clock += dice.randint(5, 240)
        messages.append((clock, message))
        return clock

    for episode in range(episodes):
        clock += dice.randint(600, 9000)
        everyone = pools[pool]
        down = dice.sample(
            everyone, len(everyone) if episode % 3 == 0 else dice.randrange(1, len(everyone))
        )
        for server in down:
            say(f"Health check for {pool}/{server} failed (1 of 3), server stays UP")
            start = say(f"Server {pool}/{server} {dice.choice([FAILED, FAILED, MAINTENANCE])}")
        if episode % 2:
            say(f"Server {pool}/{down[0]} {MAINTENANCE}")
        say(f"Health check for {pool}/{down[-1]} passed (1 of 2), server stays DOWN")
        end, *_ = [say(f"Server {pool}/{server} is UP") for server in dice.shuffled(down)]
        if len(down) == len(everyone):
            outages.append((start, end))
    return messages, outages


messages, outages = history("shop", 45)
messages += history("shop-admin", 40)[0]
remember(seconds=sum(end - start for start, end in outages))

# Summer time ends in the middle of one outage, and the log is rotated during two others.
middles = [(start + end) // 2 for start, end in outages]
origin = datetime.fromisoformat("2024-10-27T01:00Z").timestamp() - middles[dice.randint(5, 9)]
logs = ["", "", ""]
for clock, message in sorted(messages):
    when = datetime.fromtimestamp(origin + clock, ZoneInfo("Europe/Berlin"))
    logs[(clock < middles[3]) + (clock < middles[11])] += (
        f"{when.isoformat()} lb-01 balancer[812]: {message}\n"
    )
write("balancer/balancer.log", logs[0])
write("balancer/balancer.log.1", logs[1])
write("balancer/balancer.log.2.gz", gzip.compress(logs[2].encode(), mtime=0))
write(
    "balancer/balancer.conf",
    "".join(
        f"pool {pool}\n"
        + "".join(f"    server {name} {name}.example.com:{port} check\n" for name in pools[pool])
        for pool, port in (("shop", 8080), ("shop-admin", 9090))
    ),
)
