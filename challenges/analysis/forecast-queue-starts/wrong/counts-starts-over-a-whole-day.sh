#!/usr/bin/env python3
"""Ranking with backfill. Searches for the settings that explain each start in the history."""
import csv
import random
from collections import Counter, defaultdict
from datetime import datetime, timedelta
from types import SimpleNamespace

CHOICES = {
    "cleanup": [2, 3, 4],
    "granule": [2, 4],
    "per_user": [2, 3],
    "per_minute": [2, 3],
    "long_cores": [24, 32],
    "urgent": [60, 90, 120],
    "low": [-40, -80],
    "window": [60, 120, 180],
    "per_start": [5, 10],
    "per_core": [1, 2],
    "age_cap": [90, 120, 150],
}
EPOCH, MINUTE = datetime(2024, 1, 1), timedelta(minutes=1)


def read(name):
    for row in csv.DictReader(open(name)):
        for key in row.keys() & {"submitted", "started", "ended"}:
            row[key] = (datetime.fromisoformat(row[key]) - EPOCH) // MINUTE
        for key in row.keys() & {"job", "cores", "limit_minutes", "minutes"}:
            row[key] = int(row[key])
        yield SimpleNamespace(**row)


def decide(rules, now, waiting, earlier):
    def held(job):
        return job.cores + -job.cores % rules["granule"]

    def rank(job):
        points = rules.get(job.queue, 0) + min(now - job.submitted, rules["age_cap"])
        points += rules["per_core"] * job.cores - rules["per_start"] * recent[job.team]
        return -points, job.job

    recent = Counter(job.team for job in earlier if now - job.started < rules["window"])
    running = [(j.started + j.limit_minutes, j) for j in earlier if now < j.ended + rules["cleanup"]]
    free = 64 - sum(held(job) for _, job in running)
    chosen, deadline, spare = [], None, 0
    for job in sorted(waiting, key=rank):
        need, end = held(job), now + job.limit_minutes
        if deadline and need > free:
            continue
        if sum(other.user == job.user for _, other in running) >= rules["per_user"]:
            continue
        if job.limit_minutes > 60 and 480 <= now % 1440 < 1080:
            long = sum(held(other) for _, other in running if other.limit_minutes > 60)
            if long + need > rules["long_cores"]:
                continue
        if need > free:
            for deadline in sorted(time for time, _ in running):
                spare = 64 - need - sum(held(other) for time, other in running if time > deadline)
                if spare >= 0:
                    break
        elif not deadline or end <= deadline or need <= spare:
            spare -= need if deadline and end > deadline else 0
            free -= need
            running.append((end, job))
            chosen.append(job)
    return chosen[: rules["per_minute"]]


history = list(read("history.csv"))
started, waiting, earlier, cases = defaultdict(set), [], [], []
for job in history:
    started[job.started].add(job.job)
for now in sorted(started):
    while history and history[0].submitted <= now:
        waiting.append(history.pop(0))
    cases.append((now, waiting, earlier))
    earlier = [job for job in earlier + waiting if now - 180 < job.started <= now]
    waiting = [job for job in waiting if job.started > now]


def unexplained(rules, cases):
    return [case for case in cases if {job.job for job in decide(rules, *case)} != started[case[0]]]


# Fit to a sample, and add to it the cases that the fit then gets wrong.
dice, sample = random.Random(0), []
rules = {key: values[0] for key, values in CHOICES.items()}
while wrong := unexplained(rules, cases):
    sample += dice.sample(wrong, min(len(wrong), 25)) + dice.sample(cases, 25)
    for key, values in CHOICES.items():
        trials = [rules | {key: value} for value in dice.sample(values, len(values))]
        rules = min(trials, key=lambda trial: len(unexplained(trial, sample)))

rules["window"] = 1440
left, done = list(read("release-day.csv")), []
now = left[0].submitted
while left:
    for job in decide(rules, now, [job for job in left if job.submitted <= now], done):
        job.started, job.ended = now, now + job.minutes
        left.remove(job)
        done.append(job)
    now += 1
with open("forecast.csv", "w") as out:
    print("job,started", file=out)
    for job in done:
        print(f"{job.job},{EPOCH + job.started * MINUTE:%F %R}", file=out)
