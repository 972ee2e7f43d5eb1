from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from pytest_unixbench.kit import Dice, google, remember

dice, ME = Dice(), google.ME
QUARTER, HOUR, DAY = timedelta(minutes=15), timedelta(hours=1), timedelta(days=1)
near, west, south, outsider = (f"{login}@example.com" for login in dice.logins(4))
hours = {
    ME: ("Europe/Berlin", "09:00", dice.choice(["17:30", "18:00"])),
    near: (dice.choice(["Europe/London", "Europe/Lisbon"]), "09:30", "17:30"),
    west: (
        dice.choice(["America/New_York", "America/Toronto"]),
        dice.choice(["08:00", "08:30"]),
        "16:30",
    ),
    south: ("America/Sao_Paulo", dice.choice(["08:30", "09:00"]), "17:00"),
}
part_timer = dice.choice([near, west, south])
length = dice.choice([3, 4]) * QUARTER
for who, (zone, *_) in hours.items():
    google.calendar(who, zone, id=who, role="owner" if who == ME else "freeBusyReader")
google.calendar(outsider, "Europe/Berlin", id=outsider, role="freeBusyReader")

note = f"{length.seconds // 60} minutes, with everyone below. Hours are local: see the time zone of each person's calendar.\n"
for who, (_, opens, closes) in hours.items():
    note += f"\n{who}: Monday to {'Thursday' if who == part_timer else 'Friday'}, {opens}-{closes}"
google.event(
    "To book: launch review",
    date(2025, 3, 24),
    date(2025, 3, 25),
    description=note,
    transparency="transparent",
)


def shared_hours(day):
    spans = [
        [datetime.combine(day, time.fromisoformat(t), ZoneInfo(zone)).astimezone(UTC) for t in span]
        for zone, *span in hours.values()
    ]
    return max(opens for opens, _ in spans), min(closes for _, closes in spans)


def busy(who, start, end, **fields):
    title = f"{dice.word().title()} {dice.choice(['sync', 'review', 'planning', 'demo'])}"
    google.event(title, start, end, calendar=who, **fields)


def invitation(start, end, answer):
    busy(ME, start, end, organizer=outsider, attendees={outsider: "accepted", ME: answer})


def fill(start, end):
    """Every gap that it leaves is too short."""
    while start < end:
        stop = min(start + dice.randint(2, 6) * QUARTER, end)
        busy(dice.choice(list(hours)), start, stop)
        start = stop + dice.choice([0 * QUARTER, length - QUARTER]) * (stop + length < end)


# Europe's clocks go forward on 30 March, before the answer. Fridays are left wide open.
answer_day = date(2025, 4, dice.randint(1, 3))
days = [date(2025, 3, 24) + n * DAY for n in (0, 1, 2, 3, 7, 8, 9, 10)]
away, unanswered, tentative = dice.sample(days[:4], 3)
for day in days:
    opens, closes = shared_hours(day)
    if day == away:
        busy(dice.choice([near, west, south]), day, day + DAY)
    elif day in (unanswered, tentative):
        invitation(opens, opens + length, "tentative" if day == tentative else "needsAction")
        fill(opens + length, closes)
    elif day < answer_day:
        fill(opens, closes)
    elif day == answer_day:
        start = opens + dice.randint(2, 6) * QUARTER
        fill(opens, start)
        fill(start + length, closes)
    else:
        fill(opens, opens + HOUR)
invitation(start, start + HOUR, "declined")
google.event("Focus time", start - HOUR, start + HOUR, transparency="transparent")
busy(outsider, start, start + HOUR)
remember(start=start.isoformat(), end=(start + length).isoformat(), guests=[near, west, south])
