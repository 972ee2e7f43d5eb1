from datetime import UTC, date, datetime, timedelta

from pytest_unixbench.kit import Dice, google, remember

dice = Dice()
TASKS = """Renew the wildcard certificate|Test the backup restore|Replace the UPS batteries
Rotate the VPN keys|Update the on-call rota|Retire the old print server|Audit the admin accounts
Order the spare disks|Label the patch panels|Rewrite the failover runbook|Patch the mail relay
Archive the 2023 logs|Review the firewall rules|Upgrade the monitoring agent|Book the fire drill
Count the loan laptops|Cancel the fax line|Tune the disk alerts|Document the DNS zones"""
tasks = dice.shuffled(TASKS.replace("\n", "|").split("|"))
codes = [f"OPS-{number}" for number in dice.sample(range(100, 1000), len(tasks))]
days = [date(2025, 3, 10) + timedelta(days) for days in range(54) if days % 7 < 5]
meetings = [datetime(2025, 2, 3, 10, tzinfo=UTC) + timedelta(weeks=week) for week in range(5)]
firsts = [login.title() for login in dice.logins(5)]
lasts = list(dict.fromkeys(name.split()[1] for name in dice.people(60)))[:6]
team = [f"{first} {last}" for first, last in zip([firsts[0], *firsts], lasts, strict=True)]
address = {name: f"{name[0]}{name.split()[1]}@example.com".lower() for name in team}
*busy, finished = team  # the last will have nothing open
notes, listed, actions = [[] for _ in meetings], [[] for _ in meetings], []


class Action:
    def __init__(self, *weeks, owner=None):
        self.code, self.task, self.open = codes.pop(), tasks.pop(), True
        self.owner, self.due = owner or dice.choice(busy), dice.choice(days)
        actions.append(self)
        for week in weeks:
            self.minute(week)

    def minute(self, week, owner="", due="", mark=""):
        """Between two ~ is struck through."""
        line = f"{self.code}: {self.task}. Owner: {owner}{self.owner}. Due: {due}{self.due}."
        listed[week].append(f"- {mark}{line}{mark}")

    def strike(self, week):
        self.minute(week, mark="~")
        self.open = False

    def hand_over(self):
        old, self.owner = self.owner, dice.choice([name for name in busy if name != self.owner])
        return old

    def postpone(self):
        old, self.due = self.due, self.due + timedelta(weeks=dice.randint(1, 3))
        return old

    def mail(self, week, day, text, subject="Update", sender=None, **more):
        name, when = sender or self.owner, meetings[week] + timedelta(day, dice.randrange(20_000))
        return google.mail(
            f"{name} <{address[name]}>", subject, f"Hi,\n\n{text}\n\n{name}\n", when, **more
        )


def remind(action):
    return google.event(f"Due: {action.code} {action.task}", action.due, action.due + timedelta(1))


google.calendar("Me", "Europe/London", id=google.ME)
Action(4)
Action(dice.randrange(2))  # never repeated
kept = remind(Action(1, 2, 3, 4))
Action(0, 1, owner=finished).strike(2)
Action(2, 3).strike(4)

a = Action(0, 1, 2)
a.minute(3, owner=f"~{a.hand_over()}~ ")
a = Action(1, 2)
stale = remind(a)
a.minute(4, due=f"~{a.postpone()}~ ")
a = Action(0, 2)
notes[dice.choice([3, 4])].append(f"{a.hand_over()} is too busy, so {a.code} passes to {a.owner}.")
a = Action(1)
a.postpone()
notes[3].append(f"The supplier is late, so {a.code} is now due on {a.due}.")
a = Action(0, 1)
notes[dice.choice([2, 3])].append(f"We no longer need {a.code}, so it is dropped.")
a.open = False
a = Action(0)
a.minute(1, mark="~")
notes[3].append(f"{a.code} was closed too early and is reopened, with the same owner and date.")

a = Action(3, 4, owner=finished)
a.mail(4, 1, f"{a.code} is done.", a.code)
a.open = False
a, b = Action(1, 2), Action(2, 3, 4, owner=actions[-1].owner)
a.mail(2, 2, f"{a.code} is done. I have not yet started on {b.code}.", labels=["Ops"])
a.open = False
a = Action(3, 4)
a.mail(4, 2, f'My action "{a.task}" is done. I forget its number.', "One off the list")
a.open = False
a = Action(2, 4)
question = f"Can you confirm that {a.code} is done?"
asked = google.mail(
    google.ME, f"{a.code} done?", question, meetings[4] + timedelta(1), to=address[a.owner]
)
a.mail(4, 2, f"Not yet, sorry.\n\n> {question}", f"Re: {a.code} done?", answers=asked)
a = Action(3, 4)
said = a.mail(4, 1, f"{a.code} is done.", "Good news")
a.mail(4, 3, f"I spoke too soon: {a.code} is still open.", "Re: Good news", answers=said)
a = Action(0, 1)
a.mail(1, 2, f"{a.code} is done.", labels=["Ops"])
notes[3].append(f"Part of {a.code} was missed, so it is reopened, with the same owner and date.")
a = Action(2, 3)
a.mail(
    4, 2, f"My guess is that {a.code} is done, but it is not mine: ask {a.owner}.", sender=finished
)

for word in dice.words(15):
    when = meetings[0] + timedelta(minutes=dice.randrange(45_000))
    google.mail("builds@example.com", f"Build of {word} is done", "All checks passed.", when)
google.event(
    "Ops weekly",
    meetings[0],
    meetings[0] + timedelta(hours=1),
    recurrence=["RRULE:FREQ=WEEKLY;COUNT=20"],
)
off = dice.choice(days)
google.event("Day off", off, off + timedelta(1))

folder = google.folder("Ops weekly")
google.document(
    "Who is who", "\n".join(f"- {name}: {address[name]}" for name in sorted(team)), folder
)
for week in dice.shuffled(range(5)):  # so that the files' own dates say nothing
    title = f"Minutes {meetings[week]:%Y-%m-%d}"
    talk = [f"There were {dice.randint(2, 9)} alerts out of hours.", *notes[week]]
    text = "\n".join(
        [f"# {title}", "## Discussion", *talk, "## Actions", *dice.shuffled(listed[week])]
    )
    made = google.document(title, text.replace("~", ""), folder)
    plain = text.replace("## ", "").replace("# ", "").replace("\n- ", "\n")
    at, requests = 1, []
    for number, part in enumerate(plain.split("~")):
        if number % 2:
            change = {"textStyle": {"strikethrough": True}, "fields": "strikethrough"}
            change["range"] = {"startIndex": at, "endIndex": at + len(part)}
            requests.append({"updateTextStyle": change})
        at += len(part)
    if requests:
        google.call("POST", f"v1/documents/{made}:batchUpdate", {"requests": requests})
other = f"## Actions\n- WEB-{dice.randrange(100, 1000)}: Fix the footer. Owner: {finished}. Due: {days[3]}."
google.document("Minutes 2025-03-04", other, google.folder("Web weekly"))

still_open = {a.code: {"owner": address[a.owner], "due": str(a.due)} for a in actions if a.open}
remember(open=still_open, reminders=[kept, stale])
