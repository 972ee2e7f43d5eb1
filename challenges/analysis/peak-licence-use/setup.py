from collections import defaultdict
from datetime import datetime, timedelta

from pytest_unixbench.kit import Dice, remember, write

dice = Dice()
DAY = 96  # quarters of an hour
WEEK = 7 * DAY
monday = datetime(2024, 1, 1) + timedelta(weeks=dice.randrange(50))
people = dice.logins(45)
hosts = [f"ws-{number:03}" for number in range(1, 200)]


def draw():
    sessions = [(person, dice.randint(32, 40), WEEK) for person in people[:2]]
    for day in range(5):
        for person in people:
            for _ in range(dice.randint(0, 4)):
                start = day * DAY + dice.randint(30, 68)
                sessions.append((person, start, start + dice.randint(1, 14)))
    return sessions


def peak(sessions):
    users = defaultdict(set)
    for person, start, end in sessions:
        for quarter in range(start, end):
            users[quarter].add(person)
    first = max(sorted(users), key=lambda quarter: len(users[quarter]))
    return len(users[first]), first


def slips(sessions):
    """What comes of a seat for each session, of holding it too long, and of skipping open ones."""
    yield peak((number, start, end) for number, (_, start, end) in enumerate(sessions))
    yield peak((person, start, end + 1) for person, start, end in sessions)
    yield peak(session for session in sessions if session[2] != WEEK)


def clock(quarter):
    return "" if quarter == WEEK else f"{monday + timedelta(minutes=15 * quarter):%F %R}"


sessions = draw()
while peak(sessions) in slips(sessions):
    sessions = draw()
rows = [
    f"{person},{dice.choice(hosts)},{clock(start)},{clock(end)}\n"
    for person, start, end in sorted(sessions, key=lambda session: session[2])
]
write("sessions.csv", "user,machine,start,end\n" + "".join(rows))
seats, first = peak(sessions)
remember(seats=seats, first=clock(first))
