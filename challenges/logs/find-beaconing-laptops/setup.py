"""Each design adds calls to one laptop. Times are seconds since the first Monday."""

from datetime import datetime, timedelta
from itertools import cycle

from pytest_unixbench.kit import Dice, remember, write

dice = Dice()
HOUR, DAY = 3600, 86_400
WORKDAYS = [day * DAY for day in range(12) if day % 7 < 5]
usual_size = {f"{word}.example.com": dice.uniform(6.5, 7.1) for word in dice.words(14)}
sites = list(usual_size)


def size(site):
    return 200 + int(dice.lognormvariate(usual_size[site], 0.5))


class Laptop:
    def __init__(self, name):
        self.name, self.visits = name, []
        self.tastes = [dice.lognormvariate(0, 0.8) for _ in sites]
        self.on = [
            (day + dice.randint(8 * HOUR, 9 * HOUR), day + dice.randint(16 * HOUR, 17 * HOUR))
            for day in WORKDAYS
        ]
        rate = dice.uniform(450, 800) / (80 * HOUR)
        for time in self.timer(lambda: dice.expovariate(rate)):
            self.visit(time)

    def timer(self, sleep):
        for time, off in self.on:
            while (time := time + sleep()) < off:
                yield time

    def jittered(self, period, share):
        return self.timer(lambda: period * dice.uniform(1 - share, 1 + share))

    def seldom_visited(self, count):
        return dice.shuffled(
            site for _, site in sorted(zip(self.tastes, sites, strict=True))[:count]
        )

    def visit(self, time, site=None, sent=None, received=None):
        if any(on <= time < off for on, off in self.on):
            site = site or dice.choices(sites, self.tastes)[0]
            self.visits.append(
                (
                    int(time),
                    site,
                    sent or size(site),
                    received or size(site) * 9 + dice.randrange(9),
                )
            )


def grid(period):
    return range(dice.randrange(period), 12 * DAY, period)


def jittered_sleep_and_one_site(laptop):
    [site] = laptop.seldom_visited(1)
    for time in laptop.jittered(dice.randint(1200, 1700), 0.15):
        laptop.visit(time, site)


def three_sleeps_in_turn(laptop):
    sleeps = cycle(dice.sample(range(1400, 3200), 3))
    for time in laptop.timer(lambda: next(sleeps) + dice.uniform(-1, 1)):
        laptop.visit(time)


def jitter_around_a_fixed_beat(laptop):
    for time in grid(60 * dice.randint(17, 23)):
        laptop.visit(time + dice.uniform(-60, 60))


def four_sites_in_turn(laptop):
    rotation = cycle(laptop.seldom_visited(4))
    for time in laptop.jittered(dice.randint(1700, 2100), 0.12):
        laptop.visit(time, next(rotation))


def requests_of_nearly_one_size(laptop):
    sent = dice.randint(900, 1300)
    for time in laptop.jittered(dice.randint(3600, 4200), 0.4):
        laptop.visit(time, sent=sent + dice.randrange(6))


def requests_padded_to_blocks(laptop):
    header = dice.randrange(32)
    for time in laptop.jittered(dice.randint(2400, 2800), 0.4):
        [site] = dice.choices(sites, laptop.tastes)
        laptop.visit(time, site, sent=size(site) // 32 * 32 + header)


def replies_sized_by_the_request(laptop):
    factor, extra = dice.choice([4, 8]), dice.randint(2000, 4000)
    for time in laptop.jittered(dice.randint(4500, 5500), 0.4):
        [site] = dice.choices(sites, laptop.tastes)
        sent = size(site)
        laptop.visit(time, site, sent, sent * factor + extra)


def backs_off_after_starting(laptop):
    first = dice.randint(500, 800)
    for on, _ in laptop.on:
        for attempt in range(6):
            laptop.visit(on + first * 2**attempt + dice.random())


def same_times_every_day(laptop):
    for moment in dice.sample(range(9 * HOUR, 16 * HOUR), 4):
        for day in WORKDAYS:
            laptop.visit(day + moment + dice.uniform(0, 2))


def follows_visits_to_one_site(laptop):
    trigger = min(sites, key=lambda site: abs(60 - sum(v[1] == site for v in laptop.visits)))
    target = next(site for site in laptop.seldom_visited(2) if site != trigger)
    delay = dice.randint(300, 700)
    for time, site, *_ in list(laptop.visits):
        if site == trigger:
            laptop.visit(time + delay * dice.uniform(0.9, 1.1), target)


def shares_one_timer_with_others(members):
    site, turns = dice.choice(sites), []
    for time in grid(60 * dice.choice([47, 53, 59])):
        if time // DAY * DAY in WORKDAYS and 9 * HOUR < time % DAY < 16 * HOUR - 5:
            turns = turns or dice.shuffled(members)
            turns.pop().visit(time + dice.uniform(0, 3), site)


laptops = dice.shuffled(Laptop(f"lt-{number}") for number in range(101, 157))
designs = [
    jittered_sleep_and_one_site,
    three_sleeps_in_turn,
    jitter_around_a_fixed_beat,
    four_sites_in_turn,
    requests_of_nearly_one_size,
    requests_padded_to_blocks,
    replies_sized_by_the_request,
    backs_off_after_starting,
    same_times_every_day,
    follows_visits_to_one_site,
]
infected, members = {}, laptops[-dice.randint(3, 5) :]
for laptop, design in zip(laptops, designs + dice.sample(designs, dice.randrange(3)), strict=False):
    design(laptop)
    infected[laptop.name] = design.__name__.replace("_", " ")
shares_one_timer_with_others(members)
infected |= {laptop.name: "shares one timer with others" for laptop in members}
remember(infected=infected)


def write_log(path, entries):
    monday = datetime(2024, 9, 2)
    lines = (
        f"{(monday + timedelta(seconds=t)).isoformat()}Z {text}\n" for t, text in sorted(entries)
    )
    write(path, "".join(lines))


write_log(
    "proxy.log",
    (
        (time, f"{laptop.name} {site} sent={sent} received={received}")
        for laptop in laptops
        for time, site, sent, received in laptop.visits
    ),
)
write_log(
    "power.log",
    (
        (time, f"{laptop.name} {state}")
        for laptop in laptops
        for span in laptop.on
        for time, state in zip(span, ["on", "off"], strict=True)
    ),
)
