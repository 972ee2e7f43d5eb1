from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from pytest_unixbench.kit import Dice, google, remember

dice, ME = Dice(), google.ME
zone = ZoneInfo(dice.choice(["America/Los_Angeles", "America/Denver", "America/Chicago"]))
google.calendar(ME, zone.key, id=ME)
people = [f"{login}@example.com" for login in dice.logins(9)]
first = date(2025, 7, dice.choice([9, 16]))  # a Wednesday
days = dice.choice([8, 9])


def at(day, hour):
    """Days count from the first of the leave."""
    return datetime.combine(first + timedelta(days=day), time(hour), zone)


def meeting(title, day, hour, mine=False, answer="accepted", **fields):
    host, *others = dice.sample(people, 4)
    guests = {who: dice.choice(["accepted", "tentative", "needsAction"]) for who in others}
    guests |= {host: "accepted"} | ({ME: answer} if answer else {})
    span = at(day, hour), at(day, hour + 1)
    return google.event(title, *span, attendees=guests, organizer=None if mine else host, **fields)


def occurrence(series, day, hour):
    return f"{series}_{at(day, hour).astimezone(UTC):%Y%m%dT%H%M%SZ}"


def move(event, day, hour):
    start, end = ({"dateTime": at(day, h).isoformat()} for h in (hour, hour + 1))
    google.call(
        "PATCH", f"calendar/v3/calendars/primary/events/{event}", {"start": start, "end": end}
    )
    return event


google.event("Annual leave", first, first + timedelta(days=days))
google.event("Annual leave", date(2025, 4, 14), date(2025, 4, 19))
google.event("Flight", at(0, 6), at(0, 9))
google.event("Vet", at(6, 16), at(6, 17), attendees=[ME])
google.event("Water the plants", at(-30, 7), at(-30, 8), recurrence=["RRULE:FREQ=WEEKLY"])

weekly = {"recurrence": ["RRULE:FREQ=WEEKLY"]}
sync = meeting(f"{dice.word().title()} sync", -56, 10, **weekly)
review = meeting("Design review", -57, 13, **weekly)
one_to_one = meeting("Mentoring", -56, 15, mine=True, **weekly)
triage = meeting("Bug triage", -58, 11, mine=True, **weekly)
decline = [
    occurrence(sync, 0, 10),
    occurrence(sync, 7, 10),
    occurrence(review, 6, 13),
    move(occurrence(review, -1, 13), 1, 13),
    meeting("Budget planning", 2, 9, answer="needsAction"),
    meeting(f"{dice.word().title()} demo", 5, 14, answer="tentative"),
    meeting("Call with Singapore", days - 1, 20),  # already the next day in UTC
]
cancel = [
    occurrence(one_to_one, 0, 15),
    occurrence(triage, 5, 11),
    meeting(f"{dice.word().title()} kickoff", 1, 9, mine=True),
    meeting("Interview debrief", 6, 9, mine=True, answer=None),
]
move(occurrence(one_to_one, 7, 15), 12, 15)
meeting("Vendor pitch", 2, 15, answer="declined")
meeting("Call with Sydney", -1, 20)
meeting("Handover", -1, 16, mine=True)
meeting("Catch-up", days, 9, mine=True)
meeting("Roadmap review", days, 14)
remember(decline=decline, cancel=cancel, series=[one_to_one, triage])
