from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from pytest_unixbench.kit import Dice, google, remember

dice = Dice()
ZONE = ZoneInfo(dice.choice(["America/Los_Angeles", "America/Denver", "America/Chicago"]))
google.calendar("Me", ZONE.key, id=google.ME)
people = dice.people(9)
given = people[0].split()[0]
people.append(f"{given} {dice.choice(['Whitlock', 'Ferreira', 'Marchetti'])}")
names = {f"{name.lower().replace(' ', '.')}@example.com": name for name in people}
leaver, boss, first, second, third, dropped, peer, other, former, namesake = names
a, b, c, d = (word.title() for word in dice.words(4))
heirs = {a: first, b: second, c: third}
announced = date(2025, 2, 7) + timedelta(weeks=dice.randrange(2))
last = announced + timedelta(weeks=dice.randint(1, 2))


def full(who):
    return f"{names[who]} <{who}>"


def mail(who, subject, text, day, **more):
    return google.mail(full(who), subject, text, datetime(2025, 1, day, 17, tzinfo=UTC), **more)


def handover(who, day, successors):
    return (
        f"{full(who)} is leaving us. The last working day is {day:%A %-d %B %Y}.\n\n"
        + "".join(
            f"{project} goes to {full(heir)}.\n"
            for project, heir in dice.shuffled(successors.items())
        )
        + "\nA meeting belongs to the project that its title names. A project's files are its folder"
        " in Projects and all that is in it. Nobody takes over anything else, not even the Projects"
        " folder itself: there, just take the leaver off.\n"
    )


old = handover(former, date(2024, 5, 31), {a: leaver, d: other})
google.mail(full(boss), f"Handover: {names[former]}", old, datetime(2024, 5, 6, 17, tzinfo=UTC))
subject = f"Handover: {names[leaver]}"
thread = mail(boss, subject, handover(leaver, announced, heirs | {b: dropped}), 6)
offer = mail(peer, f"Re: {subject}", f"I could take {c} instead, if that helps.", 7, answers=thread)
mail(boss, f"Re: {subject}", f"Thanks, but no: {c} stays as I wrote.", 8, answers=offer)
correction = (
    f"Two corrections to my handover mail. {names[leaver]} is staying a little longer."
    f" The last working day is {last:%A %-d %B %Y}.\n\n"
    f"And {names[dropped]} has no time, so {b} goes to {full(second)}.\n\nThe rest stands.\n"
)
mail(boss, "Change of plan", correction, 13)
mail(other, f"Card for {given}", "It is on my desk. Please come and sign it.", 14)
mail(namesake, f"{a} figures", "I will bring them to our next meeting.", 15)


def on(days, hour):
    return datetime.combine(last + timedelta(days=days), time(hour), ZONE)


def meet(title, days, hour, guests=(leaver, peer), rule=None, **more):
    replies = {who: dice.choice(["accepted", "tentative", "declined"]) for who in guests}
    more |= {"location": f"Room {dice.word().title()}", "description": dice.text(1).strip()}
    more |= {"recurrence": f"RRULE:FREQ=WEEKLY{rule}".splitlines()} if rule else {}
    return google.event(title, on(days, hour), on(days, hour + 1), attendees=replies, **more)


def amend(series, days, hour, **body):
    id = f"{series}_{on(days, hour).astimezone(UTC):%Y%m%dT%H%M%SZ}"
    google.call("PATCH", f"calendar/v3/calendars/primary/events/{id}", body)


def moved(days, hour):
    span = {"start": on(days, hour), "end": on(days, hour + 1)}
    return {key: {"dateTime": at.isoformat(), "timeZone": ZONE.key} for key, at in span.items()}


# Days count from the last one. This series has no end, and later on is moved once and skipped once.
day = dice.randint(3, 6)
skipped = f"\nEXDATE;TZID={ZONE.key}:{on(day + 21, 10):%Y%m%dT%H%M%S}"
weekly = meet(f"{a} weekly", day - 49, 10, [leaver, peer, namesake], skipped)
amend(weekly, day + 7, 10, **moved(day + 7, 14))
# This one ends, and has an occurrence that was put off until after the last day.
review = meet(f"{b} review", -29, 11, [leaver, other], ";COUNT=9")
amend(review, -1, 11, **moved(4, 16))
amend(review, 20, 11, status="cancelled")
amend(review, 13, 11, attendees=[{"email": other, "responseStatus": "accepted"}])
meet(f"{c} planning", 10, 9, rule=";INTERVAL=2;COUNT=4")
meet(f"{c} kick-off", -60, 9, rule=";COUNT=3")
meet(f"Budget for {c}", dice.randint(17, 20), 13, [leaver, third, boss])
meet(f"{b} launch", 7 * dice.randint(55, 65), 15)
meet(f"{b} workshop", -3, 13)
meet(f"{a} wrap-up", 0, 19)  # already the next day in UTC
meet(f"{a} figures", 5, 8, [namesake, peer])
meet("Team lunch", 12, 12, [leaver, peer, other, boss])
meet(f"{a} steering", 11, 15, [leaver, boss, google.ME], organizer=boss)

top = google.folder("Projects")
google.share(top, leaver)
google.share(top, boss, "writer")
takers, at = {}, {}
for project in sorted([a, b, c, d]):
    folder = google.folder(project, top)
    inner = google.folder("Working files", folder)
    plan = google.file("Plan.txt", dice.text(2), folder)
    costs = google.file("Costs.csv", dice.text(2), inner)
    at[project] = {"folder": folder, "inner": inner, "plan": plan, "costs": costs}
    takers |= dict.fromkeys(at[project].values(), heirs.get(project))
for project, item, who, role in [
    (a, "folder", leaver, "writer"),
    (a, "costs", leaver, "commenter"),  # hidden by the folder's
    (a, "plan", namesake, "commenter"),
    (b, "inner", leaver, "commenter"),
    (b, "costs", second, "writer"),
    (b, "plan", leaver, "writer"),
    (c, "costs", leaver, dice.choice(["commenter", "writer"])),
    (c, "costs", third, "reader"),
    (c, "plan", leaver, "commenter"),
    (c, "plan", third, "writer"),
    (d, "plan", leaver, "writer"),
    (d, "folder", other, "writer"),
]:
    google.share(at[project][item], who, role)
rota = google.document("Team rota", dice.text(3))
for who in leaver, namesake:
    google.share(rota, who, "writer")
remember(leaver=leaver, heirs=heirs, takers=takers, cutoff=on(1, 0).isoformat())
