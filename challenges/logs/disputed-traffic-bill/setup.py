import gzip
import time
from collections import defaultdict

from pytest_unixbench.kit import Dice, private, remember, write

dice = Dice()
DAY = 86_400
midnight = int(dice.moment().timestamp()) // DAY * DAY
addresses = dice.addresses(600)
nodes = {f"edge-{word}": addresses.pop() for word in sorted(dice.words(6))}
wrapping, adding, skewed, *sound = dice.shuffled(nodes)
skew = dice.choice([-1, 1]) * dice.randint(900, 1500)
upgraded = midnight + dice.randint(13, 17) * 3600
accounts = dice.words(12)
customer = accounts[0]
clients = {account: [addresses.pop() for _ in range(45)] for account in accounts}
files = {}
for account in accounts:
    sizes = [int(10 ** dice.uniform(5, 9.5)) for _ in range(150)]
    sizes += [2**32 + dice.randrange(10**8, 3 * 10**9) for _ in range(2)]
    files[account] = [(f"/{dice.word()}/{dice.token(6)}.pkg", size) for size in sizes]
ports = defaultdict(lambda: dice.randrange(28_000))
logs, billable = defaultdict(list), []


def connect(address):
    ports[address] += dice.randint(1, 4)
    return f"{address}:{32_768 + ports[address] % 28_000}"


def log(node, end, client, request, sent, so_far, rest):
    if node == wrapping:  # a 32-bit build
        sent %= 2**32
    if node == adding and end >= upgraded:  # the new version counts for the whole connection
        sent += so_far
    logs[node].append((end + skew * (node == skewed), f"{client} {request} {sent} {rest}"))


def visit(node, account, now, wanted):
    client, speed, so_far = connect(dice.choice(clients[account])), dice.uniform(2e7, 6e7), 0
    began = now
    for path, size in wanted:
        near_upgrade = node == adding and abs(now - upgraded) < 2400
        # Whole files show which way a node counts, so near the upgrade none is cut short.
        cut = dice.random() < 0.05 and size < 2**32 and not near_upgrade
        sent = dice.randrange(1, size) if cut else size
        seconds = sent / speed * dice.uniform(0.9, 1.1) + dice.uniform(0.01, 0.09)
        now += seconds + dice.random()
        end, request = int(now), f"{account} {path}"
        # Nothing hangs on a few seconds around midnight, and no connection outlives the upgrade.
        if (end + 20) % DAY < 40 or (node == adding and began < upgraded <= end):
            return
        outcome = f"{seconds:.3f} {'cut' if cut else 'done'}"
        source = "peer" if dice.random() < 0.04 else "disk"
        log(node, end, client, request, sent, so_far, f"{outcome} {source}")
        if source == "peer":
            peer = dice.choice([other for other in nodes if other != node])
            log(peer, end, connect(nodes[node]), request, sent, 0, f"{outcome} disk")
        if account == customer and midnight <= end < midnight + DAY:
            billable.append(sent)
        so_far += sent
        if cut:
            return


visits = [
    (dice.choice(list(nodes)), account, dice.uniform(-1.1, 2.1) * DAY + midnight)
    for account in dice.choices(accounts, [4] + [1] * 11, k=18_000)
]
visits = [(*one, dice.sample(files[one[1]], dice.choice([1, 1, 1, 2, 3]))) for one in visits]
# Each fault touches the answer on every seed.
ours = files[customer]
visits += [
    (wrapping, customer, midnight + dice.randint(5000, 80_000), [ours[-1]]),
    (skewed, customer, midnight - skew // 2, dice.sample(ours[:-2], 1)),
    (sound[0], customer, midnight + 30_000, dice.sample(ours[:-2], 1)),
]
for one in sorted(visits, key=lambda one: one[2]):
    visit(*one)

# A shipper that restarts sends its last lines again, under new times.
restarts = {sound[0]: (midnight + 30_600, 14), adding: (upgraded + 9000, 40)}
restarts[sound[1]] = (midnight + 300, 25)
for node, entries in logs.items():
    entries.sort(key=lambda entry: entry[0])
    if node in restarts:
        moment, count = restarts[node]
        again = [text for stamp, text in entries if stamp < moment][-count:]
        entries += [(moment + place // 2, text) for place, text in enumerate(again)]
        entries.sort(key=lambda entry: entry[0])
    days = defaultdict(list)
    for stamp, text in entries:
        if midnight - DAY <= stamp < midnight + 2 * DAY:
            when = time.strftime("%FT%TZ", time.gmtime(stamp))
            days[when[:10]].append(f"{when} {text}\n")
    for day, rows in days.items():
        write(f"edge/{node}/{day}.log.gz", gzip.compress("".join(rows).encode(), 1, mtime=0))

write("edge/README", private("README", NODES="\n".join(f"  {ip} {n}" for n, ip in nodes.items())))
date = time.strftime("%F", time.gmtime(midnight))
write("ticket.txt", f"Account: {customer}\nDisputed day: {date} (UTC)\n")
remember(sent=sum(billable))
