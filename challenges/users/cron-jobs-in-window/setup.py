from collections import defaultdict
from datetime import date

from pytest_unixbench.kit import Dice, add_user, remember, write

dice = Dice()
day, hour = date(2031, dice.randint(2, 11), dice.randint(3, 26)), dice.choice([2, 4, 8, 10])
weekday, tomorrow = day.isoweekday(), day.isoweekday() % 7 + 1
write(
    "maintenance.txt", f"Date: {day}\nFrom: {hour:02}:10\nUntil: {hour:02}:40\nTimes are local.\n"
)
write("/usr/local/bin/job", '#!/bin/sh\necho "running $1"\n', mode=0o755)
users = dice.logins(2)
for user in users:
    add_user(user)

inside = dice.randint(12, 38)
due = [
    f"{inside} {hour} * * *",
    "*/25 */2 * * *",
    f"5,{inside},55 1-11 * * {day:%a}",
    # With both day fields restricted, either one is enough.
    f"{inside} {hour} {day.day + 1} * {weekday}",
    f"{inside} {hour} {day.day} {day.month} {tomorrow}",
]
not_due = [
    "*/45 * * * *",
    f"{inside} 1-23/2 * * *",
    f"{inside} {hour} * * {tomorrow}",
    f"{inside} {hour} {day.day} {day.month + 1} {weekday}",
    f"{inside} {hour + 12} * * *",
    f"5,45 {hour} * * *",
    f"#{inside} {hour} * * *",
    "@hourly",
]
names, tables, missed = iter(dice.words(30)), defaultdict(list), []
tables["/etc/crontab"] = [
    "PATH=/usr/local/bin:/usr/bin:/bin",
    "17 * * * * root cd / && run-parts --report /etc/cron.hourly",
    "25 6 * * * root cd / && run-parts --report /etc/cron.daily",
]
places = ["/etc/crontab", "/etc/cron.d/reports", "/etc/cron.d/data_sync"]
places += [f"/var/spool/cron/crontabs/{user}" for user in users]
entries = [(when, place, True) for when, place in zip(due, dice.shuffled(places), strict=True)]
entries += [(when, dice.choice(places), False) for when in not_due]
# Debian's cron passes over names with a dot.
entries += [(due[0], f"/etc/cron.d/{name}", False) for name in ("reports.dpkg-old", "billing.cron")]
for when, place, runs in dice.shuffled(entries):
    name = next(names)
    tables[place].append(f"{when} {'root ' * place.startswith('/etc')}/usr/local/bin/job {name}")
    missed += [name] * runs
for place, rows in tables.items():
    personal = {"owner": f"{place.rpartition('/')[2]}:crontab", "mode": 0o600}
    write(place, "\n".join(rows) + "\n", **(personal if "spool" in place else {}))

for path, mode, runs in [
    ("hourly/refresh", 0o755, True),
    ("hourly/compact", 0o644, False),
    ("hourly/tidy.sh", 0o755, False),
    ("daily/summarise", 0o755, False),
]:
    name = next(names)
    write(f"/etc/cron.{path}", f"#!/bin/sh\n/usr/local/bin/job {name}\n", mode=mode)
    missed += [name] * runs
remember(missed=missed)
