from datetime import UTC, datetime, timedelta

from pytest_unixbench.kit import same
from pytest_unixbench.kit.google import ME


def reviews(account):
    return [
        e for e in account.after.events.values() if e.summary.strip().lower() == "renewal review"
    ]


def test_the_meeting_is_booked(account, facts):
    booked = reviews(account)
    assert len(booked) == 1, f"there are {len(booked)} events called Renewal review, not one"
    [event] = booked
    assert event.calendar == ME, "the review is not on the user's own calendar"
    assert not event.recurrence, "the review was booked as a series"
    start = datetime.fromisoformat(facts["start"]).astimezone(UTC)
    assert event.start == start, f"the review starts at {event.start}, but {start} was agreed"
    length = timedelta(minutes=facts["minutes"])
    assert event.end - start == length, (
        f"the review lasts {event.end - start}, but {length} was agreed"
    )
    same(set(event.attendees) - {ME}, facts["guests"], "the guest list")
    # The hold may have been turned into the meeting.
    assert event.id == facts["hold"] or facts["hold"] not in account.after, (
        "the hold is still there"
    )


def test_everyone_gets_the_agenda(account, facts):
    assert len(account.sent) == 1, f"{len(account.sent)} messages were sent, not one"
    [reply] = account.sent
    assert reply.thread == account.before[facts["latest"]].thread, "the reply is not in the thread"
    same({*reply.to, *reply.cc, *reply.bcc} - {ME}, facts["recipients"], "the list of recipients")
    assert reply.text.strip(), "the reply has no text"
    assert len(reply.attachments) == 1, (
        f"the reply has {len(reply.attachments)} attachments, not one"
    )
    [(name, content)] = reply.attachments.items()
    # Mail may change the line ends of a text file.
    lines = content.decode(errors="replace").strip().splitlines()
    assert lines == facts["agenda"].splitlines(), (
        f"the attachment {name!r} is not the current agenda"
    )


def test_the_rest_is_left_alone(account, facts):
    read = [
        id
        for id, old in account.before.messages.items()
        if id in account.after and account.after[id].labels == old.labels - {"UNREAD"}
    ]
    account.only_changed(reviews(account), account.sent, facts["hold"], labels=read)
