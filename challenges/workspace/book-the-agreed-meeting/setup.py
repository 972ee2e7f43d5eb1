from datetime import date, datetime, time, timedelta
from itertools import count
from textwrap import indent
from zoneinfo import ZoneInfo

from pytest_unixbench.kit import Dice, google, remember

dice, ME, BERLIN = Dice(), google.ME, ZoneInfo("Europe/Berlin")
MINUTE, DAY = timedelta(minutes=1), timedelta(days=1)
SUBJECT = "Renewal review: finding a time"
client, other = dice.words(2)
lead, assistant, engineer, lawyer, editor, leaver, deputy = (n.title() for n in dice.logins(7))
address = {n: f"{n.lower()}@{client}.example" for n in (lead, assistant, engineer, lawyer)}
address |= {n: f"{n.lower()}@example.com" for n in (editor, leaver, deputy)} | {"Me": ME}
city = dice.choice(["New York", "Chicago"])
zones = dict.fromkeys((lead, assistant, lawyer), f"America/{city.replace(' ', '_')}")
zones |= {engineer: "America/Denver", editor: "Europe/London"}


def clock(day):
    """The mail is written before America's clocks go forward, and Europe's follow after the meeting."""
    return datetime.combine(
        day, time(dice.choice([9, 10]), dice.choice([0, 30])), ZoneInfo(zones[lead])
    )


def said(moment):
    return f"{moment:%A, %B} {moment.day} at {moment.hour}:{moment:%M} am"


week = date(2025, 3, dice.choice([10, 17]))
fell_through = clock(week + 3 * DAY)
options = [clock(week + n * DAY) for n in sorted(dice.sample([7, 8, 9, 10], 2))]
pick, delay, length = dice.randrange(2), dice.choice([15, 30, 45]), dice.choice([75, 90])
start = options[pick] + delay * MINUTE


def agenda(revision, remark=""):
    items = "".join(f"{n}. The {word} service\n" for n, word in enumerate(dice.words(5), 1))
    return f"Revision {revision}{remark}\nAgenda: {client.title()} renewal review, March 2025\n\n{items}"


revision = dice.randint(3, 6)
current = agenda(revision)
internal = (
    current.replace("\n", " (INTERNAL)\n", 1) + f"\nWe can go down by {dice.randint(8, 19)}%.\n"
)
clients = google.folder("Clients")
folder = google.folder(client.title(), clients)
plain, edited = dice.shuffled(["Agenda.txt", f"Agenda ({editor}'s edits).txt"])
for name, text, day in [
    (plain, agenda(revision - 2), 24),
    (edited, current, 26),
    ("Agenda FINAL.txt", agenda(revision - 1), 27),
    ("Agenda with notes.txt", internal, 28),
]:
    google.file(name, text, folder, datetime(2025, 2, day, 9, tzinfo=BERLIN), mimeType="text/plain")
binned = google.file("Agenda new.txt", agenda(revision + 1), folder, mimeType="text/plain")
google.call("PATCH", f"drive/v3/files/{binned}", {"trashed": True})
google.file(
    "Agenda.txt",
    f"Revision 8\nAgenda: {other.title()} onboarding\n",
    google.folder(other.title(), clients),
    mimeType="text/plain",
)

on_thread, sent_at, latest = [lead, engineer, lawyer, editor, leaver, "Me"], count(), {}


def post(sender, text, private=False, **more):
    n = next(sent_at)
    when = datetime(2025, 3, 3, 16, tzinfo=BERLIN) + n // 4 * DAY + n % 4 * 35 * MINUTE
    to, cc = (["Me"], []) if private else (on_thread, [assistant])
    to, cc = ([f"{n} <{address[n]}>" for n in names if n != sender] for names in (to, cc))
    quote = f"\n{latest['sender']} wrote:\n{indent(latest['text'], '> ')}\n" if latest else ""
    id = google.mail(
        f"{sender} <{address[sender]}>",
        "Re: " * bool(latest) + SUBJECT,
        f"{text}\n{quote}",
        when.astimezone(ZoneInfo(zones.get(sender, BERLIN.key))),
        to=to,
        cc=cc,
        answers=latest.get("id"),
        labels=["SENT"] if sender == "Me" else ["INBOX"] + ["UNREAD"] * (n > 11),
        **more,
    )
    if not private:
        latest.update(id=id, sender=address[sender], text=text)


post(
    "Me",
    f"Hello all, we need an hour for the renewal review, with all of you. How about Tuesday {week.day + 1} March at 15:00 Berlin time? A first agenda is attached.",
    attachments={"Agenda.txt": agenda(1)},
)
post(
    assistant,
    f"I only keep {lead}'s diary, so please copy me on mail but don't invite me. Tuesday is out. {lead} could do {said(fell_through)}, here in {city}.",
)
post(engineer, "That is early in Denver, but I'll be there.")
post(lawyer, f"Fine by me, but an hour won't cover the contract. Can we have {length} minutes?")
post(
    "Me",
    f"Agreed, {length} minutes. That's confirmed, then: {said(fell_through)}, {city} time. I've put a hold in.",
)
post(
    editor,
    f"Just to you: the agenda that you sent round is out of date. The drafts are in Clients/{client.title()} on your Drive. Ignore their names and dates: the current one has the highest revision number on its first line, not counting what I threw in the trash. The copy marked INTERNAL has our lowest price and must not go out.",
    private=True,
)
on_thread.append(deputy)
post(
    leaver,
    f"I'm moving to another account and won't attend. {deputy}, added here, will come in my place. Please take me off this thread.",
)
on_thread.remove(leaver)
post(deputy, "Hello everyone, glad to join. That Thursday works for me.")
post(
    lead,
    f"Sorry, all: our board has just taken that Thursday. I can offer {said(options[0])} or {said(options[1])}, both my time.",
)
post(editor, "I can make either, or any time on those days up to 20:00 here in London.")
post(
    engineer,
    f"Only the {['first', 'second'][pick]} of those works for me, and only if we start {delay} minutes later than {lead} offered.",
)
post(
    deputy,
    f"Both are fine, later too. Or would Friday {week.day + 11} March at 16:00 Berlin time be simpler?",
)
post(
    lead,
    f"I can't do Friday. Let's go with {engineer}'s choice, with the later start and the same length as before. That's final.",
)
post(
    lawyer,
    "I'm in court that day, so go ahead without me and leave me off the invitation. Do keep me on the mail.",
)
post(editor, "Good, that's in my diary. All we need now is the invitation and the agenda.")

# Last year's thread has the same subject, and the newest mail about a review is another client's.
earlier = f"{lead} <{address[lead]}>"
old = google.mail(
    earlier,
    SUBJECT,
    "How about March 14 at 11:00 am, my time?",
    datetime(2024, 3, 4, 17, tzinfo=BERLIN),
    labels=[],
)
google.mail(
    ME,
    f"Re: {SUBJECT}",
    "Agreed, see you then.",
    datetime(2024, 3, 4, 18, tzinfo=BERLIN),
    to=earlier,
    answers=old,
)
google.mail(
    f"office@{other}.example",
    "Onboarding review",
    "Please keep holding 2 April for us.",
    datetime(2025, 3, 7, 9, tzinfo=BERLIN),
)

google.calendar(ME, BERLIN.key, id=ME)
held = fell_through.astimezone(BERLIN)
hold = google.event(f"HOLD: {client.title()} renewal", held, held + length * MINUTE)
held = datetime(2025, 4, 2, 10, tzinfo=BERLIN)
google.event(f"HOLD: {other.title()} review", held, held + 60 * MINUTE)
remember(
    start=start.isoformat(),
    minutes=length,
    guests=[address[n] for n in (lead, engineer, editor, deputy)],
    recipients=[address[n] for n in (*on_thread, assistant) if n != "Me"],
    latest=latest["id"],
    hold=hold,
    agenda=current,
)
