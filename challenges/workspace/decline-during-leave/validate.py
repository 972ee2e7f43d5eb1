from dataclasses import replace
from datetime import UTC, datetime

from pytest_unixbench.kit.google import ME

SPAN = datetime(2025, 1, 1, tzinfo=UTC), datetime(2026, 7, 1, tzinfo=UTC)


def test_only_the_meetings_of_the_leave_are_cleared(account, facts):
    now = {event.id: event for event in account.after.agenda(*SPAN)}
    for old in account.before.agenda(*SPAN):
        new = now.pop(old.id, None)
        if old.id in facts["cancel"]:
            assert not new, f"{old} is the user's own meeting, and was not cancelled"
            continue
        assert new, f"{old} is gone from the calendar, but was to stay"
        if old.id in facts["decline"]:
            assert new.attendees.get(ME) == "declined", f"{old} was not declined"
            old = replace(old, attendees=old.attendees | {ME: "declined"})
            assert new.attendees == old.attendees, f"{old} lost other guests or their answers"
        assert new == old, f"{old} was changed in a way that was not asked for"
    assert not now, f"{next(iter(now.values()))} was not on the calendar before"


def test_the_rest_is_left_alone(account, facts):
    # An EXDATE cancels an occurrence too. An exception that was undone again is judged above.
    occurrences = [event.id for event in account.before.agenda(*SPAN) if event.series]
    account.only_changed(facts["decline"], facts["cancel"], occurrences, recurrence=facts["series"])
