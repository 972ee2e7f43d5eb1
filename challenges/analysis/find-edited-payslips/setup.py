"""Draws a rota, pays it under an agreement drawn from CLAUSES, then pads a few slips."""

from collections import Counter, defaultdict, namedtuple
from datetime import date, datetime, timedelta

from pytest_unixbench.kit import Dice, remember, write

dice = Dice()
MONDAY, WEEKS = date(2024, 1, 8), 44
# What a unit of each clause may be worth: a share of the hourly rate, or else whole dollars.
CLAUSES = {
    "hour": [1.0],
    "hour over 40 in the week": [0.25, 0.5],
    "hour over 10 in a shift": [0.25, 0.5],
    "Sunday hour": [0.25, 0.5],
    "holiday hour": [0.5, 1.0],
    "hour short of a three-hour shift": [1.0],
    "hour within 11 of the day before's shift": [0.5, 1.0],
    "hour on a seventh day running, or later": [0.25, 0.5],
    "hour cancelled at under 48 hours' notice": [0.5],
    "hour on a fourth Sunday running, or later": [0.25, 0.5],
    "hour after 20:00": [2, 3],
    "hour alone on the site": [3, 4, 5],
    "shift booked at under 24 hours' notice": [10, 15, 20],
    "shift away from the home site": [10, 15, 20],
    "shift as the longest-serving on a day with no supervisor": [15, 20, 25],
    "shift on the day of a newcomer's first at that site": [10, 15, 20],
    "work anniversary": [20, 25, 30],
}
Person = namedtuple("Person", "name role site hired born early")
Shift = namedtuple("Shift", "person site day start end notice cancelled")


def when(day, hour=0):
    return datetime.fromordinal(MONDAY.toordinal()) + timedelta(days=day, hours=hour)


sites, staff, rates = dice.words(5), [], {}
for number, name in enumerate(dice.people(65)):
    seat = number // 5
    hired = dice.randrange(20, 250) if seat == 12 else -400 - 37 * (number * 23 % 65)
    role = "supervisor" if seat < 3 else "assistant"
    born = -dice.randrange(9500, 20000)
    staff.append(Person(name, role, sites[number % 5], hired, born, seat % 2))
    rate, rise = dice.randrange(1600, 2400, 20) + 500 * (seat < 3), dice.randrange(WEEKS)
    rates[name] = [(rate + 60 * (week >= rise)) / 100 for week in range(WEEKS)]
holidays = sorted(dice.sample(range(WEEKS * 7), 6))

shifts = []
for person in staff:
    for week in range(WEEKS):
        off = {(week + dice.choice([0] * 6 + [3]) + person.born + step) % 7 for step in (0, 1)}
        if week % 3 == person.born % 3 and dice.random() < 0.85:
            off.add(6)
        for day in (week * 7 + weekday for weekday in range(7) if weekday not in off):
            if day < person.hired:
                continue
            hours = dice.randint(12, 19) / 2
            if dice.random() < 0.012:
                hours = dice.choice([1.5, 2, 2.5, 3, 3.5, 4, 5, 10.5, 11, 11.5, 12])
            early = person.early != (dice.random() < 0.004)
            start = 6 if early else 22 - hours
            settled = day > max(person.hired + 30, 0)
            site = dice.choice(sites) if settled and dice.random() < 0.006 else person.site
            notice = dice.randint(3, 60) if dice.random() < 0.009 else dice.randint(170, 500)
            cancelled = None
            if notice > 160 and day > person.hired + 30 and dice.random() < 0.012:
                cancelled = dice.randint(2, 160)
            shifts.append(Shift(person, site, day, start, start + hours, notice, cancelled))

worked = {(shift.person, shift.day): shift for shift in shifts if not shift.cancelled}
crews, first_shifts, units = defaultdict(list), {}, defaultdict(Counter)
for shift in worked.values():
    crews[shift.site, shift.day].append(shift)
    if shift.person.hired > 0:
        first_shifts.setdefault(shift.person, shift)
for shift in shifts:
    person, site, day, start, end, notice, cancelled = shift
    slip, hours = units[person.name, day // 7], end - start
    if cancelled:
        slip["hour cancelled at under 48 hours' notice"] += hours * (cancelled < 48)
        continue
    others = [other for other in crews[site, day] if other is not shift]
    slip["hour"] += hours
    slip["hour over 40 in the week"] = max(0, slip["hour"] - 40)
    slip["hour over 10 in a shift"] += max(0, hours - 10)
    slip["hour short of a three-hour shift"] += max(0, 3 - hours)
    slip["hour after 20:00"] += max(0, end - max(start, 20))
    slip["holiday hour"] += hours * (day in holidays)
    if day % 7 == 6:
        slip["Sunday hour"] += hours
        if all((person, day - 7 * back) in worked for back in (1, 2, 3)):
            slip["hour on a fourth Sunday running, or later"] += hours
    if last := worked.get((person, day - 1)):
        rested = last.end + 11 - 24
        slip["hour within 11 of the day before's shift"] += max(0, min(end, rested) - start)
    if all((person, day - back) in worked for back in range(1, 7)):
        slip["hour on a seventh day running, or later"] += hours
    for half in range(int(start * 2), int(end * 2)):
        if not any(other.start <= half / 2 < other.end for other in others):
            slip["hour alone on the site"] += 0.5
    slip["shift booked at under 24 hours' notice"] += notice < 24
    slip["shift away from the home site"] += site != person.site
    if all(one.person.role == "assistant" for one in crews[site, day]):
        senior = all(person.hired < other.person.hired for other in others)
        slip["shift as the longest-serving on a day with no supervisor"] += senior
    if any(other is first_shifts.get(other.person) for other in others):
        slip["shift on the day of a newcomer's first at that site"] += 1
for person in staff:
    hired = when(person.hired)
    day = (hired.replace(year=2024) - when(0)).days
    if hired.year < 2024 and (person.name, day // 7) in units:
        units[person.name, day // 7]["work anniversary"] = 1

keys = sorted(units, key=lambda key: key[::-1])
padded = dice.sample(keys, dice.randint(22, 34))
uses = Counter(clause for key in keys if key not in padded for clause in +units[key])
agreement = {clause: dice.choice(worth) for clause, worth in CLAUSES.items() if uses[clause] >= 15}
numbers = {key: f"P{number}" for number, key in enumerate(keys, 1001)}


def gross(key):
    rate = rates[key[0]][key[1]]
    pay = sum(
        units[key][clause] * worth * (rate if isinstance(worth, float) else 1)
        for clause, worth in agreement.items()
    )
    if key in padded:
        pay += dice.choice([dice.randint(2, 8) * 5, dice.randint(2, 14) * rate / 4])
    return f"{pay + 1e-6:.2f}"


def table(name, header, rows):
    lines = [header, *(",".join(map(str, row)) for row in rows)]
    write(f"payroll/{name}.csv", "\n".join(lines) + "\n")


def shift_row(shift):
    hours = shift.start, shift.end, shift.start - shift.notice
    times = [f"{when(shift.day, hour):%F %R}" for hour in hours]
    cancelled = shift.cancelled and f"{when(shift.day, shift.start - shift.cancelled):%F %R}"
    return shift.person.name, shift.site, *times, cancelled or ""


table(
    "staff",
    "employee,role,home_site,hired,born",
    sorted((*one[:3], when(one.hired).date(), when(one.born).date()) for one in staff),
)
table(
    "rates",
    "employee,from,hourly_rate",
    (
        (name, when(7 * weekly.index(rate)).date(), f"{rate:.2f}")
        for name, weekly in sorted(rates.items())
        for rate in sorted(set(weekly))
    ),
)
table("holidays", "date", ([when(day).date()] for day in holidays))
shifts.sort(key=lambda shift: (shift.day, shift.start, shift.person))
table("shifts", "employee,site,start,end,booked,cancelled", map(shift_row, shifts))
table(
    "payslips",
    "slip,employee,week_starting,gross",
    ((numbers[key], key[0], when(7 * key[1]).date(), gross(key)) for key in keys),
)
remember(padded=sorted(numbers[key] for key in padded))
