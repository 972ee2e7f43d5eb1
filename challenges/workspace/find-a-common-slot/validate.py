from datetime import datetime

from pytest_unixbench.kit import same
from pytest_unixbench.kit.google import ME


def test_the_earliest_slot_is_booked(account, facts):
    booked = [
        e for e in account.after.events.values() if e.summary.strip().lower() == "launch review"
    ]
    assert len(booked) == 1, f"there are {len(booked)} events called Launch review, not one"
    [event] = booked
    assert event.calendar == ME, "the review is not on the user's own calendar"
    assert not event.recurrence, "the review was booked as a series"
    start, end = (datetime.fromisoformat(facts[key]) for key in ("start", "end"))
    assert event.start == start, (
        f"the review starts at {event.start}, but the earliest slot is at {start}"
    )
    assert event.end == end, f"the review ends at {event.end}, not at {end}"
    same(set(event.attendees) - {ME}, facts["guests"], "the guest list")
    account.only_changed(event)
