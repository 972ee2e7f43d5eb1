import csv
from datetime import datetime

from pytest_unixbench.kit import same


def test_every_job_starts_when_forecast(after, facts):
    rows = list(csv.DictReader((after / "forecast.csv").read_text().strip().splitlines()))
    same([row["job"] for row in rows], list(facts["starts"]), "the forecast's list of jobs")
    forecast = {row["job"]: datetime.fromisoformat(row["started"].strip()) for row in rows}
    wrong = [
        f"job {job} starts at {start}, not at {forecast[job]:%F %R}"
        for job, start in facts["starts"].items()
        if forecast[job] != datetime.fromisoformat(start)
    ]
    assert not wrong, f"{len(wrong)} of {len(rows)} start times are wrong: {wrong[0]}"
