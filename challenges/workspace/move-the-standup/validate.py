from collections import Counter
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from pytest_unixbench.kit.google import ME

SPAN = datetime(2024, 1, 1, tzinfo=UTC), datetime(2027, 1, 1, tzinfo=UTC)


def standups(events, account, facts):
    """Those of the old series, and whatever the agent made to follow it."""
    return [
        event
        for event in events
        if event.calendar == ME
        if (root := event.series or event.id) == facts["series"] or root not in account.before
    ]


def details(event):
    return {
        "title": event.summary,
        "length": event.end - event.start,
        "location": event.location,
        "description": event.description,
        "guest list": set(event.attendees) - {ME},
        "reminders": event.other.get("reminders"),
        "colour": event.other.get("colorId"),
    }


def berlin(moment):
    return f"{moment.astimezone(ZoneInfo('Europe/Berlin')):%Y-%m-%d at %H:%M} Berlin time"


def test_every_standup_is_where_it_belongs(account, facts):
    found = standups(account.after.agenda(*SPAN), account, facts)
    for start, count in Counter(event.start for event in found).items():
        assert count == 1, f"there are {count} standups on {berlin(start)}"
    now = {event.start: event for event in found}
    for old in standups(account.before.agenda(*SPAN), account, facts):
        if old.id not in facts["starts"]:
            assert now.pop(old.start, None) == old, (
                f"the past standup of {berlin(old.start)} was not left untouched"
            )
            continue
        start = datetime.fromisoformat(facts["starts"][old.id]).astimezone(UTC)
        new = now.pop(start, None)
        assert new, f"there is no standup on {berlin(start)}"
        for name, value in details(old).items():
            assert details(new)[name] == value, (
                f"the standup of {berlin(start)} did not keep its {name}"
            )
        # One that was adjusted by itself may as well stand alone.
        assert new.series or old.id in account.before, (
            f"the standup of {berlin(start)} is not part of a series"
        )
    assert not now, f"there should be no standup on {berlin(min(now))}"


def test_the_rest_is_left_alone(account, facts):
    events = [*account.before.events.values(), *account.after.events.values()]
    account.only_changed(standups(events, account, facts))
