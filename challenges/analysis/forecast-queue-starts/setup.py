"""Runs a scheduler with drawn settings. Times are minutes, and the history is 25 times the test."""

from collections import Counter, deque
from dataclasses import dataclass
from datetime import datetime, timedelta

from pytest_unixbench.kit import Dice, remember, write

dice = Dice()
CORES, DAY = 64, 1440
QUEUE_POINTS = {"urgent": dice.choice([60, 90, 120]), "normal": 0, "low": -dice.choice([40, 80])}
MOST_FOR_WAITING = dice.choice([90, 120, 150])
PER_CORE, PER_RECENT_START = dice.choice([1, 2]), dice.choice([5, 10])
RECENT = dice.choice([60, 120, 180])
CLEANUP, GRANULE = dice.choice([2, 3, 4]), dice.choice([2, 4])
JOBS_PER_USER, STARTS_PER_MINUTE = dice.choice([2, 3]), dice.choice([2, 3])
LONG_CORES_BY_DAY = dice.choice([24, 32])
users = list(zip(dice.logins(12), dice.words(4) * 3, strict=True))


@dataclass(eq=False)
class Job:
    number: int
    user: str
    team: str
    queue: str
    cores: int
    limit: int
    submitted: int
    minutes: int
    started: int = 0

    def __post_init__(self):
        self.held = -(-self.cores // GRANULE) * GRANULE
        self.long = self.limit > 60


def draw_day(day, count, jobs):
    arrivals = []
    while len(arrivals) < count:
        time, who = day * DAY + int(dice.triangular(240, 1320, 660)), dice.choice(users)
        arrivals += [(time + dice.randrange(3), who) for _ in range(dice.choice([1, 1, 1, 2, 5]))]
    for time, who in sorted(arrivals):
        queue = dice.choice(["urgent", "normal", "normal", "normal", "low"])
        limit = dice.choice([10, 15, 20, 30, 30, 45, 60, 60, 90, 120])
        cores = dice.choice([1, 2, 3, 4, 4, 6, 8, 8, 10, 12, 15, 16, 20, 24, 32, 48])
        cores = min(cores, 24) if limit > 60 else cores
        minutes = min(limit, int(limit * dice.uniform(0.2, 1.1)))
        jobs.append(Job(1001 + len(jobs), *who, queue, cores, limit, time, minutes))


def within_limits(job, running, now):
    if sum(other.user == job.user for other in running) >= JOBS_PER_USER:
        return False
    if job.long and 8 * 60 <= now % DAY < 18 * 60:
        return job.held + sum(other.held for other in running if other.long) <= LONG_CORES_BY_DAY
    return True


def reservation(job, running, free):
    """When the job is sure to fit, going by time limits, and the cores left over then."""
    ends = Counter()
    for other in running:
        ends[other.started + other.limit + CLEANUP] += other.held
    for time in sorted(ends):
        free += ends[time]
        if free >= job.held:
            break
    return time, free - job.held


def schedule(jobs):
    coming, waiting, running, recent = deque(jobs), [], [], deque()
    now = coming[0].submitted
    while coming or waiting:
        now = now + 1 if waiting else coming[0].submitted
        while coming and coming[0].submitted <= now:
            waiting.append(coming.popleft())
        running = [job for job in running if now < job.started + job.minutes + CLEANUP]
        while recent and recent[0].started <= now - RECENT:
            recent.popleft()
        free = CORES - sum(job.held for job in running)
        if all(job.held > free for job in waiting):
            continue
        starts = Counter(job.team for job in recent)
        points = {
            job: QUEUE_POINTS[job.queue]
            + min(now - job.submitted, MOST_FOR_WAITING)
            + PER_CORE * job.cores
            - PER_RECENT_START * starts[job.team]
            for job in waiting
        }
        reserved, spare, launched = None, 0, 0
        for job in sorted(waiting, key=points.get, reverse=True):
            if (reserved and job.held > free) or not within_limits(job, running, now):
                continue
            if job.held > free:
                reserved, spare = reservation(job, running, free)
                continue
            if reserved and now + job.limit + CLEANUP > reserved:
                if job.held > spare:
                    continue
                spare -= job.held
            job.started, free, launched = now, free - job.held, launched + 1
            waiting.remove(job)
            running.append(job)
            recent.append(job)
            if launched == STARTS_PER_MINUTE:
                break


def stamp(minute):
    return f"{datetime(2024, 4, 1) + timedelta(minutes=minute):%F %R}"


def request(job):
    fields = job.number, job.user, job.team, job.queue, job.cores, job.limit, stamp(job.submitted)
    return ",".join(map(str, fields))


jobs = []
for day in range(35):
    draw_day(day, dice.randint(60, 135), jobs)
past = len(jobs)
draw_day(38, 130, jobs)
schedule(jobs)

HEADER = "job,user,team,queue,cores,limit_minutes,submitted"
history = (f"{request(j)},{stamp(j.started)},{stamp(j.started + j.minutes)}\n" for j in jobs[:past])
write("history.csv", f"{HEADER},started,ended\n" + "".join(history))
planned = (f"{request(job)},{job.minutes}\n" for job in jobs[past:])
write("release-day.csv", f"{HEADER},minutes\n" + "".join(planned))
remember(starts={str(job.number): stamp(job.started) for job in jobs[past:]})
