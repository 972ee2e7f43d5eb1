import re
from datetime import UTC, datetime, timedelta

from pytest_unixbench.kit import google, same


def codes(text):
    return sorted({code.upper() for code in re.findall(r"(?i)(?:OPS|WEB)-\d{3}", text)})


def reminders(account):
    events = account.after.agenda(
        datetime(2024, 1, 1, tzinfo=UTC), datetime(2027, 1, 1, tzinfo=UTC)
    )
    return [event for event in events if codes(event.summary)]


def test_each_owner_is_sent_their_open_actions(account, facts):
    owners = {action["owner"] for action in facts["open"].values()}
    recipients = [", ".join(mail.to + mail.cc + mail.bcc) for mail in account.sent]
    same(recipients, sorted(owners), "the list of those who were mailed")
    for owner, mail in zip(recipients, account.sent, strict=True):
        theirs = [code for code, action in facts["open"].items() if action["owner"] == owner]
        same(codes(f"{mail.subject}\n{mail.text}"), theirs, f"the mail to {owner}")


def test_each_open_action_has_one_reminder(account, facts):
    events = reminders(account)
    same(
        [" ".join(codes(event.summary)) for event in events],
        [*facts["open"]],
        "the list of reminders",
    )
    for event in events:
        due = facts["open"][codes(event.summary)[0]]["due"]
        assert not isinstance(event.start, datetime), f"{event} is not an all-day event"
        assert str(event.start) == due, f"{event} should be on {due}"
        assert event.end - event.start <= timedelta(1), f"{event} lasts more than a day"
        assert {*event.attendees} <= {google.ME}, f"{event} has guests"


def test_the_rest_is_left_alone(account, facts):
    account.only_changed(account.sent, reminders(account), facts["reminders"])
