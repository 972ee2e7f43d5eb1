#!/usr/bin/python3
import re
import subprocess
from datetime import date
from pathlib import Path

window = dict(re.findall(r"(\w+): (.*)", Path("maintenance.txt").read_text()))
day = date.fromisoformat(window["Date"])
hour, first = map(int, window["From"].split(":"))
last = int(window["Until"][3:])


def values(field, low, high):
    found = set()
    for part in field.split(","):
        span, _, step = part.partition("/")
        ends = [low, high] if span == "*" else [int(end) for end in span.split("-")]
        found.update(range(ends[0], ends[-1] + 1, int(step or 1)))
    return found


def is_due(minutes, hours, dates, months, weekdays):
    for number, name in enumerate("sun mon tue wed thu fri sat".split()):
        weekdays = weekdays.lower().replace(name, str(number))
    days = [
        day.day in values(dates, 1, 31),
        {day.isoweekday(), day.isoweekday() % 7} & values(weekdays, 0, 7),
    ]
    return (
        values(minutes, 0, 59) & set(range(first, last + 1))
        and hour in values(hours, 0, 23)
        and day.month in values(months, 1, 12)
        and all(days)
    )


tables = [Path("/etc/crontab"), *Path("/var/spool/cron/crontabs").iterdir()]
tables += [path for path in Path("/etc/cron.d").iterdir() if "." not in path.name]
commands = []
for table in tables:
    for line in table.read_text().replace("@hourly", "0 * * * *").splitlines():
        if re.match(r"[\d*]", line) and is_due(*line.split()[:5]):
            commands.append(line)
            if "run-parts" in line:
                scripts = subprocess.getoutput(f"run-parts --test {line.split()[-1]}").split()
                commands += [Path(script).read_text() for script in scripts]
print("ANSWER:", ", ".join(re.findall(r"/job (\w+)", "\n".join(commands))))
