import re
from datetime import date, timedelta
from functools import cache

from pytest_unixbench.kit import lines, same, unchanged

LIMITS = [(0, 59), (0, 23), (1, 31), (1, 12), (0, 7)]
MONTHS, WEEKDAYS = (
    "- jan feb mar apr may jun jul aug sep oct nov dec",
    "sun mon tue wed thu fri sat",
)
NAMES = [[], [], [], MONTHS.split(), WEEKDAYS.split()]
SHORT = {
    "@hourly": "0 * * * *",
    "@daily": "0 0 * * *",
    "@midnight": "0 0 * * *",
    "@weekly": "0 0 * * 0",
    "@monthly": "0 0 1 * *",
    "@yearly": "0 0 1 1 *",
    "@annually": "0 0 1 1 *",
}
# In seven leap years running, each date falls on each day of the week.
DATES = [date(year, 1, 1) + timedelta(n) for year in range(2028, 2056, 4) for n in range(366)]


def values(field, axis):
    (low, high), found, refusal = LIMITS[axis], set(), f"cron would refuse the field {field[:80]!r}"
    for item in field.lower().split(","):
        match = re.fullmatch(r"(\w+)|(?:\*|(\w+)-(\w+))(?:/(0*[1-9]\d*))?", item)
        assert match, refusal
        ends = [match[1] or match[2] or str(low), match[1] or match[3] or str(high)]
        assert all(end.isdigit() or end in NAMES[axis] for end in ends), refusal
        first, last = (int(end) if end.isdigit() else NAMES[axis].index(end) for end in ends)
        assert low <= min(first, last) <= max(first, last) <= high, refusal
        found.update(range(first, last + 1, int(match[4] or 1)))
    return found


@cache
def dates(day, month, weekday):
    """A bit for each of DATES on which these fields match."""
    days, months, weekdays = values(day, 2), values(month, 3), {w % 7 for w in values(weekday, 4)}
    test = all if "*" in (day[0], weekday[0]) else any
    return sum(
        1 << place
        for place, one in enumerate(DATES)
        if one.month in months and test((one.day in days, one.isoweekday() % 7 in weekdays))
    )


def jobs(path):
    assert path.is_file(), f"there is no {path.name}"
    found = {}
    for line in map(str.strip, lines(path)):
        if not re.match(r"#|\w+\s*=", line):
            *fields, command = re.sub(r"^@\w+", lambda m: SHORT.get(m[0], m[0]), line).split(
                None, 5
            )
            assert len(fields) == 5, f"{line[:80]!r} is not a job line"
            found.setdefault(command, []).append(fields)
    return found


def starts(schedules):
    found = {}
    for minutes, hours, *rest in schedules:
        for hour in values(hours, 1):
            for minute in values(minutes, 0):
                found[hour, minute] = found.get((hour, minute), 0) | dates(*rest)
    return found


def test_the_same_minutes(before, after):
    old, new = jobs(before / "crontab.txt"), jobs(after / "condensed.txt")
    same(list(new), list(old), "condensed.txt")
    for command, schedules in old.items():
        then, now = starts(schedules), starts(new[command])
        for time in sorted(then | now):
            place = (then.get(time, 0) ^ now.get(time, 0)).bit_length() - 1
            assert place < 0, (
                f"on {DATES[place]:%a %F} at {time[0]:02}:{time[1]:02}, {command} "
                + ("starts, and did not" if now.get(time, 0) >> place & 1 else "no longer starts")
            )


def test_the_fewest_lines(after, facts):
    new = jobs(after / "condensed.txt")
    for command, enough in facts["enough"].items():
        used = len(new.get(command, []))
        assert used <= enough, f"{command} has {used} lines, and {enough} will do"


def test_the_original_is_kept(before, after):
    unchanged(before, after, "crontab.txt")
