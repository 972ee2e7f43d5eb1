from itertools import count, product

from pytest_unixbench.kit import Dice, remember, write

RANGES = [range(60), range(24), range(1, 32), range(1, 13), range(7)]
LENGTHS = dict(enumerate([31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31], 1))


def values(field, axis):
    found = set()
    for item in field.split(","):
        span, _, step = item.partition("/")
        ends = RANGES[axis] if span == "*" else [int(end) for end in span.split("-")]
        found.update(range(ends[0], ends[-1] + 1, int(step or 1)))
    return {value % 7 for value in found} if axis == 4 else found


def widest(cells):
    """Each widest choice of values for the first field, with what it leaves for the others."""
    slices = {}
    for first, *rest in sorted(cells):
        slices.setdefault(first, set()).add(tuple(rest))
    common = set()
    for one in map(frozenset, slices.values()):
        common |= {one} | {one & other for other in common}
    return [([v for v in slices if rest <= slices[v]], rest) for rest in common if rest]


def cover(needs, room):
    """At most `room` lines, such that each need has one of its lines among them."""
    if not needs or not room:
        return None if needs else []
    for line in sorted(needs[0]):
        rest = cover([need for need in needs if line not in need], room - 1)
        if rest is not None:
            return [line, *rest]
    return None


def condense(schedules):
    rows = [schedule.split() for schedule in schedules]
    sets = [[values(field, axis) for axis, field in enumerate(row)] for row in rows]
    # Values that neither the lines nor the calendar tell apart are handled as one.
    special = [{}, {}, {1: 1, 30: 30, 31: 31}, LENGTHS, {0: 0}]
    classes = []
    for axis, span in enumerate(RANGES):
        alike = {}
        for value in span:
            alike.setdefault(
                (special[axis].get(value), *(value in s[axis] for s in sets)), []
            ).append(value)
        classes.append({members[0]: members for members in alike.values()})
    all_days, all_weekdays = list(classes[2]), list(classes[4])

    def cells(minutes, hours, days, months, weekdays, both):
        dates = [
            (w, d)
            for w, d in product(all_weekdays, all_days)
            if (w in weekdays) + (d in days) > both
        ]
        return {(*when, *date) for when in product(minutes, hours, months) for date in dates}

    starts = set()
    for row, fields in zip(rows, sets, strict=True):
        chosen = [field & classes[axis].keys() for axis, field in enumerate(fields)]
        starts |= cells(*chosen, "*" in (row[2][0], row[4][0]))
    times = {cell[:2] for cell in starts}
    never = [(m, w, d) for m, w, d in product(classes[3], all_weekdays, all_days) if d > LENGTHS[m]]
    harmless = {time + date for time in times for date in never}

    lines = {}
    for minutes, by_hour in widest(starts | harmless):
        for hours, by_month in widest(by_hour):
            for months, dates in widest(by_month):
                whole_days = [d for d in all_days if all((w, d) in dates for w in all_weekdays)]
                whole_weekdays = [w for w in all_weekdays if all((w, d) in dates for d in all_days)]
                options = [(whole_days, whole_weekdays, False)] * bool(
                    whole_days and whole_weekdays
                )
                options += [(sorted(d for (d,) in ds), ws, True) for ws, ds in widest(dates)]
                for days, weekdays, both in options:
                    fields = [minutes, hours, days, months, weekdays]
                    text = [spell(field, axis, classes[axis]) for axis, field in enumerate(fields)]
                    # "Both" needs a leading *, and the narrowest ones mean the 1st and Sunday.
                    if both and "*" not in (text[2], text[4]):
                        if 1 in days:
                            text[2] = f"*/31,{text[2]}"
                        elif 0 in weekdays:
                            text[4] = f"*/7,{text[4]}"
                        else:
                            continue
                    if both or "*" not in (text[2], text[4]):
                        lines[" ".join(text)] = cells(*fields, both)
    by_cell = {cell: set() for cell in starts - harmless}
    for line, covered in lines.items():
        for cell in covered - harmless:
            by_cell[cell].add(line)
    needs = sorted(
        set(map(frozenset, by_cell.values())), key=lambda need: (len(need), sorted(need))
    )
    return next(found for room in count() if (found := cover(needs, room)) is not None)


def spell(field, axis, classes):
    members = sorted(value for first in field for value in classes[first])
    return "*" if members == list(RANGES[axis]) else ",".join(map(str, members))


DAYS = ["1", "15", "31", "1,15", "1,31", "15,30", "1-7", "8-14", "28-31", "10,20", "2-31"]
WEEKDAYS = ["1", "5", "7", "1-5", "6-7", "0,3", "2,4", "1-6"]
MONTHS = ["2", "1-6", "7-12", "*/3", "3-12/3", "4,6,9,11", "1,3,5,7,8,10,12"]


def grown_schedule():
    """Lines that share a few times and dates, as when each was copied from an earlier one."""
    minutes = dice.sample(["0", "30", "0,30", "15", "*/15", "45"], dice.randint(1, 2))
    hours = dice.sample(["2", "6", "2,14", "6-18/4", "*/6", "14"], dice.randint(1, 2))
    months = ["*", *dice.sample(MONTHS, dice.randint(0, 2))]
    days = ["*", dice.choice(["*/2", "*/7", "*/10", "*/15"]), *dice.sample(DAYS, 2)]
    weekdays = ["*", dice.choice(["*", "*/2", "*/3", "*/6"]), *dice.sample(WEEKDAYS, 2)]
    pools = [minutes, hours, days, months, weekdays]
    return [" ".join(map(dice.choice, pools)) for _ in range(dice.randint(5, 9))]


def month_ends():
    time, day = f"{dice.randrange(60)} {dice.randrange(24)}", dice.randint(2, 20)
    return [f"{time} {day},31 1,3,5,7,8,10,12 *", f"{time} {day} 2,4,6,9,11 *"]


def stepped_days():
    time, weekday = f"{dice.randrange(60)} {dice.randrange(24)}", dice.randint(1, 6)
    return [f"{time} */{step} * {weekday}" for step in dice.sample([7, 9, 10, 11], 2)]


def stepped_weekdays():
    time, day = f"{dice.randrange(60)} {dice.randrange(24)}", dice.randint(2, 20)
    return [f"{time} {day}-{day + 6} * */{step}" for step in dice.sample([3, 4, 5], 2)]


dice = Dice()
jobs, enough = [], {}
kinds = [month_ends, stepped_days, stepped_weekdays] + [list] * 37
for word, kind in zip(dice.words(40), kinds, strict=True):
    command = f"/opt/batch/{dice.choice(['export', 'report', 'sync'])} {word}"
    schedules = sorted({*grown_schedule()[: 9 if kind is list else 3], *kind()})
    enough[command] = len(condense(schedules))
    jobs += [f"{schedule} {command}\n" for schedule in schedules]
write("crontab.txt", "".join(dice.shuffled(jobs)))
remember(enough=enough)
