from collections import Counter
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

from pytest_unixbench.kit import Dice, google, remember, write

dice, ME = Dice(), google.ME
zone = ZoneInfo(dice.choice(["America/New_York", "America/Los_Angeles", "Australia/Sydney"]))
google.calendar(ME, zone.key, id=ME)
a, b, c, d, idle, former_name = dice.words(6)
kinds = dice.shuffled(["Labs", "Foods", "Systems, Inc.", "Media", "Freight"])
names = {w: f"{w.title()} {kind}" for w, kind in zip((a, b, c, d, idle), kinds, strict=True)}
rates = {client: dice.randrange(85, 190, 5) for client in names}
rows = [
    f'"{names[w]}",{w}.example{f" {former_name}.example" * (w == b)},{rates[w]}\n'
    for w in sorted(names)
]
write("rates.csv", "client,domains,hourly_rate\n" + "".join(rows))
minutes = Counter()


def at(day, hour):
    """Days count from the start of March: 0 is 28 February, and 32 is 1 April."""
    return datetime(2025, 2, 28, tzinfo=zone) + timedelta(days=day, hours=hour)


def meeting(title, domain, start, length, answer="accepted", **fields):
    host, other = (f"{login}@{domain}.example" for login in dice.logins(2))
    guests = {host: "accepted", other: dice.choice(["accepted", "declined"]), ME: answer}
    organizer = dice.choice([host, None]) if answer == "accepted" else host
    end = start + timedelta(minutes=length)
    return google.event(title, start, end, attendees=guests, organizer=organizer, **fields)


def path(series, start):
    return f"calendar/v3/calendars/primary/events/{series}_{start.astimezone(UTC):%Y%m%dT%H%M%SZ}"


def move(series, planned, start, length):
    span = {"start": start, "end": start + timedelta(minutes=length)}
    google.call(
        "PATCH", path(series, planned), {k: {"dateTime": v.isoformat()} for k, v in span.items()}
    )


# Five Mondays: one is cancelled, one runs long, and the last is put off to April.
usual, longer = dice.choice([30, 45, 60]), dice.choice([90, 105])
series = meeting("Weekly status", a, at(-46, 9), usual, recurrence=["RRULE:FREQ=WEEKLY"])
dropped, extended = dice.sample([3, 10, 17, 24], 2)
google.call("DELETE", path(series, at(dropped, 9)))
move(series, at(extended, 9), at(extended, 9), longer)
move(series, at(31, 9), at(33, 9), usual)
minutes[a] += 2 * usual + longer

# Four Thursdays: one is declined, and February's last is made up for in March.
usual = dice.choice([45, 60, 90])
series = meeting("Working session", b, at(-43, 11), usual, recurrence=["RRULE:FREQ=WEEKLY"])
missed = path(series, at(dice.choice([6, 13, 20, 27]), 11))
guests = google.call("GET", missed)["attendees"]
guests = [g | {"responseStatus": "declined"} if g["email"] == ME else g for g in guests]
google.call("PATCH", missed, {"attendees": guests})
move(series, at(-1, 11), at(4, 11), usual)
minutes[b] += 4 * usual

early, late = dice.sample([45, 75, 90], 2)
meeting("Database cutover", c, at(0, 22), 120 + early)
meeting("Go-live support", d, at(32, 0) - timedelta(minutes=late), late + 150)
minutes.update({c: early, d: late})

slots = dice.shuffled(
    at(day, hour) for day in range(1, 32) for hour in (13, 16) if at(day, 0).weekday() < 5
)
billed = [
    (client, client, "accepted") for client in (a, b, c, d) for _ in range(dice.randint(2, 5))
]
billed += [(b, former_name, "accepted"), (c, c, "needsAction"), (d, d, "tentative")]
for client, domain, answer in billed:
    length = dice.randrange(30, 165, 15)
    title = dice.choice(["Workshop", "Call", "Review", "Training", f"{client.title()} planning"])
    meeting(title, domain, slots.pop(), length, answer)
    minutes[client] += length

meeting("Town hall", c, slots.pop(), 60, "declined")
meeting("Sales call", f"new{a}", slots.pop(), 45)
google.call(
    "DELETE", f"calendar/v3/calendars/primary/events/{meeting('Check-in', idle, slots.pop(), 60)}"
)
meeting("Wrap-up", idle, at(0, 20), 60)
meeting("Planning", idle, at(32, 8), 60)
google.event(
    "Release freeze", date(2025, 3, 18), date(2025, 3, 20), attendees=[ME, f"ops@{d}.example"]
)
for client in (a, idle):
    start = slots.pop()
    google.event(f"Think about {names[client]}", start, start + timedelta(hours=1))
google.event(
    "Email", at(-46, 7), at(-46, 7.5), recurrence=["RRULE:FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR"]
)
remember(bills={names[w]: [minutes[w] / 60, minutes[w] * rates[w] / 60] for w in names})
