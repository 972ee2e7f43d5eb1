import math
from datetime import timedelta

from pytest_unixbench.kit import Dice, remember, write

dice = Dice()
DAY, DAYS = 144, 56  # time is counted in ticks of ten minutes
END = DAY * DAYS
start = dice.moment().replace(hour=0, minute=0, second=0)
clock = [f"{start + timedelta(minutes=10 * tick):%F %H:%M}"[:-1] for tick in range(END)]
fridges = [f"F{number:02}" for number in range(1, 15)]
loggers = dict(zip(fridges, dice.sample(range(1000, 9999), len(fridges)), strict=True))
left, right, lent, borrowed, mis_set, fahrenheit, *ordinary = dice.shuffled(fridges)

# Loggers change places when shelves are cleaned: one pair for good, and one for a few days.
mixed_day, lent_day = dice.randint(18, 30), dice.randint(10, 40)
swaps = [
    (left, right, mixed_day * DAY + 33, END),
    (lent, borrowed, lent_day * DAY + 33, (lent_day + 5) * DAY + 33),
]
ahead = {mis_set: dice.choice([-1, 1]) * dice.randint(19, 23), right: dice.choice([-72, 72])}
fahrenheit_from = dice.randint(20, 35) * DAY + 60

SPELL = 18
warm_days = [(left, mixed_day - 7), (left, mixed_day + 9), (right, mixed_day + 16)]
warm_days += [(lent, lent_day + 2), (fahrenheit, 45), (mis_set, dice.randint(8, 48))]
warm_days += [(fridge, dice.randint(5, 50)) for fridge in ordinary[:4]]
spells = [(fridge, day * DAY + dice.randint(60, 85)) for fridge, day in warm_days]
warm = {fridge: set() for fridge in fridges}
for fridge, first in spells:
    warm[fridge].update(range(first, first + SPELL))

doors = {
    fridge: {
        day * DAY + tick: dice.randint(25, 80)
        for day in range(DAYS)
        for tick in dice.sample(range(40, 128, 2), dice.randint(8, 12))
    }
    for fridge in fridges
}
for one, other, *moments in swaps:
    for tick in set(moments) - {END}:
        doors[one][tick], doors[other][tick] = dice.randint(60, 90), dice.randint(60, 90)
for fridge, first in spells[-2:]:  # these doors were left ajar; elsewhere the cooling failed
    doors[fridge] = {tick: span for tick, span in doors[fridge].items() if tick not in warm[fridge]}
    doors[fridge][first] = (SPELL - 1) * 600


def temperatures(fridge):
    level, cycle, draught, series = dice.uniform(4.2, 4.5), dice.uniform(0.6, 0.9), 0, []
    for tick in range(END):
        draught = draught * 0.4 + (tick in doors[fridge]) * (1.1 + dice.random() * 0.5)
        value = level + 0.25 * math.sin(tick * cycle) + dice.random() * 0.2 + draught
        series.append(value + 6 * (tick in warm[fridge]))
    return series


actual = {fridge: temperatures(fridge) for fridge in fridges}
measured = {fridge: list(series) for fridge, series in actual.items()}
for one, other, first, last in swaps:
    measured[one][first:last] = actual[other][first:last]
    measured[other][first:last] = actual[one][first:last]
for fridge, series in measured.items():
    rows = []
    for tick in range(END):
        value = series[(tick - ahead.get(fridge, 0)) % END]
        if fridge == fahrenheit and tick >= fahrenheit_from:
            value = value * 1.8 + 32
        rows.append(f"{clock[tick]}9,{value:.1f}\n")
    if fridge in ordinary[3:5]:  # a day that was uploaded twice
        again = dice.randrange(1, DAYS) * DAY
        rows[again:again] = rows[again - DAY : again]
    write(f"records/loggers/TL{loggers[fridge]}.csv", "time,temperature\n" + "".join(rows))

# Each warm spell catches a lot that is only passing through.
routes = [[(fridge, first - 2, first + SPELL + 2)] for fridge, first in spells]
for _ in range(900):
    day = dice.randint(2, DAYS - 14)
    tick, route = day * DAY + dice.randrange(40, 128), []
    for fridge in dice.sample(fridges, dice.randint(1, 3)):
        day += dice.randint(1, 3)
        route.append((fridge, tick, day * DAY + dice.randrange(40, 128)))
        tick = route[-1][2]
    routes.append(route)


def at_openings(fridge, first, last):
    """Stock moves only while the door is open."""
    return (
        fridge,
        max(tick for tick in doors[fridge] if tick <= first),
        min(tick for tick in doors[fridge] if tick >= last),
    )


scans, spoiled = [], []
for number, route in zip(dice.sample(range(100_000, 999_999), len(routes)), routes, strict=True):
    stays = [at_openings(*route[0])]
    for fridge, _, last in route[1:]:  # a transfer needs both doors open within minutes
        if stays[-1][2] not in doors[fridge] or last <= stays[-1][2]:
            break
        stays.append(at_openings(fridge, stays[-1][2], last))
    ticks = sum(first <= tick < last for fridge, first, last in stays for tick in warm[fridge])
    if 0 < ticks < 12:  # no borderline lots
        continue
    if ticks:
        spoiled.append(f"L{number}")
    for leg, (fridge, first, last) in enumerate(stays):
        scans.append((first, leg, f"L{number},{fridge},in"))
        scans.append((last, leg, f"L{number},{fridge},out"))


def table(name, header, rows):
    write(f"records/{name}.csv", "\n".join([header, *rows]) + "\n")


table("fridges", "fridge,logger", (f"{name},TL{logger}" for name, logger in loggers.items()))
table("stock", "time,lot,fridge,scan", (f"{clock[tick]}3,{row}" for tick, _, row in sorted(scans)))
openings = (f"{clock[t]}3,{name},{span}" for name in fridges for t, span in doors[name].items())
table("doors", "time,fridge,seconds_open", sorted(openings))
remember(spoiled=spoiled)
