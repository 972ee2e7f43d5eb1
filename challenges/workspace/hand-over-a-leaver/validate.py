from datetime import UTC, datetime

from pytest_unixbench.kit import same
from pytest_unixbench.kit.google import ME

ROLES = [None, "reader", "commenter", "writer"]
# Beyond the 730 occurrences that the API lists of a series with no end.
SPAN = datetime(2020, 1, 1, tzinfo=UTC), datetime(2045, 1, 1, tzinfo=UTC)


def slot(event):
    return f"{event.summary} at {event.start:%Y-%m-%d %H:%M} UTC"


def test_later_meetings_are_handed_over(account, facts):
    leaver, cutoff = facts["leaver"], datetime.fromisoformat(facts["cutoff"])
    before, after = (
        sorted(each.agenda(*SPAN), key=slot) for each in (account.before, account.after)
    )
    same(map(slot, after), map(slot, before), "the calendar")
    for old, new in zip(before, after, strict=True):
        due = dict(old.attendees)
        if old.start >= cutoff and old.other["organizer"]["email"] == ME and due.pop(leaver, None):
            for project, heir in facts["heirs"].items():
                if project in old.summary.split():
                    due.setdefault(heir, new.attendees.get(heir))
        same(list(new.attendees), list(due), f"the guest list of {old}")
        assert new.attendees == due, f"a guest's reply to {old} was changed"
        for field in "end", "description", "location", "status", "other":
            assert getattr(new, field) == getattr(old, field), f"{old} was changed in: {field}"


def test_files_are_handed_over(account, facts):
    for old in sorted(account.before.files.values(), key=lambda file: file.path):
        assert old.id in account.after, f"{old} was deleted"
        due, found = dict(old.access), account.after[old.id].access
        role = due.pop(facts["leaver"], None)
        if heir := facts["takers"].get(old.id):
            due[heir] = max(role, due.get(heir), key=ROLES.index)
        for who in sorted(due | found):
            assert found.get(who) == due.get(who), (
                f"on {old}, {who} has {found.get(who, 'no')} access"
                f" and should have {due.get(who, 'none')}"
            )


def test_the_rest_is_as_it_was(account):
    # A series may be split or rebuilt: what counts is the agenda, which is checked above.
    before, after = account.before, account.after
    series = [event for event in before.events.values() if event.recurrence or event.series]
    new = [e for e in after.events.values() if e.id not in before and e.calendar == ME]
    account.only_changed(series, new, attendees=before.events, grants=before.files)
