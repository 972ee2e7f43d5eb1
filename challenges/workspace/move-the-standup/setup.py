from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from pytest_unixbench.kit import Dice, google, remember

dice, ME, BERLIN = Dice(), google.ME, ZoneInfo("Europe/Berlin")
MINUTE, DAY = timedelta(minutes=1), timedelta(days=1)
google.calendar(ME, BERLIN.key, id=ME)
visitor, neighbour, *team = (f"{login}@example.com" for login in dice.logins(7))
usual, length = time(9, dice.choice([0, 15, 30])), dice.choice([15, 20]) * MINUTE
names = {0: "MO", 1: "TU", 2: "WE", 3: "TH", 4: "FR"}
del names[dice.randint(1, 3)]
every_day = (date(2025, 1, 6) + n * DAY for n in range(dice.randint(315, 345)))
days = [day for day in every_day if day.weekday() in names]
friday, monday = date(2025, 5, 30), date(2025, 6, 2)


def at(day, clock=usual):
    return datetime.combine(day, clock, BERLIN)


def path(day):
    return f"calendar/v3/calendars/primary/events/{series}_{at(day).astimezone(UTC):%Y%m%dT%H%M%SZ}"


def change(day, start=None, lasts=length, **fields):
    begins = start or at(day)
    span = {
        "start": {"dateTime": begins.isoformat()},
        "end": {"dateTime": (begins + lasts).isoformat()},
    }
    google.call("PATCH", path(day), span | fields)
    if day in starts and start:
        starts[day] = start


def guests(*addresses):
    return [{"email": who, "responseStatus": "accepted"} for who in (ME, *addresses)]


# The rule counts its occurrences, and some days off are in the rule rather than exceptions.
holidays = [date(2025, 4, 21), date(2025, 6, 9), date(2025, 10, 3)]
series = google.event(
    "Team standup",
    at(days[0]),
    at(days[0]) + length,
    id=f"{dice.token(22)}team",
    attendees=[ME, *team],
    location=f"Room {dice.word().title()}",
    description=f"Board: https://board.example.com/{dice.word()}",
    reminders={"useDefault": False, "overrides": [{"method": "popup", "minutes": 5}]},
    colorId=str(dice.randint(1, 11)),
    recurrence=[
        f"RRULE:FREQ=WEEKLY;BYDAY={','.join(names.values())};COUNT={len(days)}",
        "EXDATE;TZID=Europe/Berlin:" + ",".join(f"{at(day):%Y%m%dT%H%M%S}" for day in holidays),
    ],
)
days = [day for day in days if day not in holidays]
starts = {day: at(day, time(10, 15)) for day in days if day >= monday} | {friday: at(friday)}

past = dice.shuffled(day for day in days if day < friday)
google.call("DELETE", path(past.pop()))
change(past.pop(), description=f"Decided to ship {dice.word()} first.")
change(past[0], at(past[0], time(11)))

for day in dice.sample([day for day in days if day.month == 8], 3):
    google.call("DELETE", path(day))
    del starts[day]
later = dice.shuffled(day for day in days if day > monday + 7 * DAY and day.month != 8)
change(later.pop(), location="Cafeteria")
change(later.pop(), summary=f"{dice.word().title()} demo", lasts=45 * MINUTE)
change(later.pop(), attendees=guests(*team, visitor), description="We have a visitor from Sales.")
change(later.pop(), attendees=guests(*team[1:]))
change(later[0], at(later[0], time(dice.randint(13, 16))), location="Online")
change(later[1], at(later[1], time(8, 30)))
# Two have crossed the date of the change, one each way.
change(friday, at(monday, time(14)))
change(date(2025, 6, 6), at(friday, time(16)), description="Brought forward for the release.")

weekly = {"recurrence": ["RRULE:FREQ=WEEKLY"]}
theirs = {"organizer": neighbour, "attendees": [neighbour, visitor, ME]}
google.event("Team standup", at(days[1], time(12)), at(days[1], time(12, 15)), **theirs, **weekly)
google.event("Team standup prep", at(days[0], time(8)), at(days[0], time(8, 15)), **weekly)
remember(
    series=series,
    starts={
        f"{series}_{at(day).astimezone(UTC):%Y%m%dT%H%M%SZ}": when.isoformat()
        for day, when in starts.items()
    },
)
