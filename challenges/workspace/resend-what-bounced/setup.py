from datetime import UTC, datetime, timedelta

from pytest_unixbench.kit import Dice, google, remember, write

dice = Dice()
SUBJECT = "Your giving statement"
START = datetime(2024, 12, 2, 9, tzinfo=UTC)
DAEMON = "Mail Delivery Subsystem <mailer-daemon@example.com>"
FAILED = "Your message was not delivered to {to}\n\nAction: failed\nStatus: {why}"
UNKNOWN, EXPIRED = "5.1.1 no such user", "4.4.7 gave up after 72 hours"
DELAYED = "Your message has not reached {to} yet. We will keep trying.\n\nAction: delayed"
DELIVERED = "Your delayed message has now reached {to}\n\nAction: delivered"
CLOSED = "This mailbox is no longer read, and mail is not forwarded."

# Each story, and the address that its donor's letter must now go to.
STORIES = {
    "bounced": "backup",
    "bounce in the trash": "backup",
    "bounce in spam": "backup",
    "delayed, then failed": "backup",
    "left the firm": "backup",
    "re-sent with a typo": "backup",
    "re-sent without the statement": "backup",
    "moved, and the new address bounced": "backup",
    "moved": "new",
    "wrote in earlier": "new",
    "no backup": "none",
    "backup bounced too": "none",
    "re-sent": None,
    "moved, and re-sent": None,
    "delayed": None,
    "delayed, then delivered": None,
    "on holiday": None,
    "only the copy bounced": None,
    "another mail bounced": None,
}
stories = [*STORIES, *dice.sample(list(STORIES), 4), *["fine"] * 8]
names = dice.people(len(stories))
names[-1] = names[0]  # a namesake of a donor whose letter bounced
numbers = dice.sample(range(1000, 9999), len(stories))
firms = dice.words(len(stories))


def pdf(line):
    page = f"BT /F1 12 Tf 50 750 Td ({line}) Tj ET"
    return (
        "%PDF-1.4\n%âãÏÓ\n1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj\n"
        "2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj\n"
        "3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 4 0 R"
        "/Resources<</Font<</F1<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>> endobj\n"
        f"4 0 obj <</Length {len(page)}>> stream\n{page}\nendstream endobj\n"
        "trailer <</Root 1 0 R>>\n%%EOF\n"
    ).encode("latin-1")


class Donor:
    def __init__(self, name, number, firm):
        self.name, self.number, self.firm = name, f"D{number}", f"{firm}.example"
        given, family = name.lower().split()
        self.email, self.backup = (
            f"{given}@{self.firm}",
            f"{family}{number % 97}.{firm}@example.org",
        )
        self.new = f"{given}.{family}@{firm}-mail.example"
        self.amount = dice.randrange(50, 5000)
        self.now = START + timedelta(seconds=dice.randrange(900))

    def mail(self, minutes, sender, subject, text, **more):
        self.now += timedelta(minutes=minutes)
        return google.mail(sender, subject, text + "\n", self.now, **more)

    def letter(self, to, days=0, attached=True, cc=()):
        text = (
            f"Dear {self.name},\n\nThank you for giving ${self.amount} this year. "
            f"Your statement is attached.\n\nDonor number: {self.number}"
        )
        statement = pdf(f"Statement for {self.name}, {self.number}: ${self.amount}")
        files = {"statement.pdf": statement} if attached else None
        self.last = self.mail(
            days * 1440, google.ME, SUBJECT, text, to=to, cc=cc, attachments=files
        )
        return self.last

    def notice(self, template, to, why=UNKNOWN, hours=0, about=SUBJECT, labels=None):
        kind = {FAILED: "Failure", DELAYED: "Delay", DELIVERED: "Success"}[template]
        # Not every server words its subject alike.
        subject = (
            "Undeliverable mail" if why == EXPIRED else f"Delivery Status Notification ({kind})"
        )
        sender = f"postmaster@{self.firm}" if why == EXPIRED else DAEMON
        text = template.format(to=to, why=why) + f"\nOriginal subject: {about}"
        labels = labels or dice.choice([["INBOX"], ["INBOX", "UNREAD"], []])
        self.mail(hours * 60 + 1, sender, subject, text, answers=self.last, labels=labels)

    def auto_reply(self, text):
        sender, subject = f"{self.name} <{self.email}>", f"Automatic reply: {SUBJECT}"
        self.mail(
            1, sender, subject, text, answers=self.last, headers={"Auto-Submitted": "auto-replied"}
        )


def play(story, d):
    original = d.letter(d.email, cc=f"accounts@{d.firm}" if "copy" in story else ())
    if story.startswith("moved"):
        d.auto_reply(f"{CLOSED}\nMy new address is {d.new}")
        if story != "moved":
            d.letter(d.new, days=4)
        if story.endswith("bounced"):
            d.notice(FAILED, d.new)
    elif story.startswith("delayed"):
        d.notice(DELAYED, d.email, hours=4)
        if story.endswith("failed"):
            d.notice(FAILED, d.email, EXPIRED, hours=68)
        if story.endswith("delivered"):
            d.notice(DELIVERED, d.email, hours=20)
    elif story == "left the firm":
        d.auto_reply(f"I have left the firm. {CLOSED}\nMy successor's address is office@{d.firm}")
    elif story == "on holiday":
        d.auto_reply(f"I will read your mail on 9 December. Until then, try office@{d.firm}")
    elif story == "only the copy bounced":
        d.notice(FAILED, f"accounts@{d.firm}")
    elif story == "another mail bounced":
        about, d.now = "Autumn newsletter", d.now - timedelta(days=50)
        d.last = d.mail(0, google.ME, about, "Here is our news.", to=d.email)
        d.notice(FAILED, d.email, "5.2.2 mailbox full", about=about)
    elif story != "fine":
        hidden = {"bounce in the trash": ["TRASH"], "bounce in spam": ["SPAM"]}
        d.notice(FAILED, d.email, labels=hidden.get(story))

    if story == "re-sent with a typo":
        typo = d.backup[0] + d.backup
        d.letter(typo, days=4)
        d.notice(FAILED, typo)
    elif story.startswith("re-sent"):
        d.letter(d.backup, days=4, attached=story == "re-sent")
    elif story == "backup bounced too":
        d.letter(d.backup, days=4)
        d.notice(FAILED, d.backup)
    elif story == "wrote in earlier":
        text = f"This address closes in November, so please update your list.\nMy new address is {d.new}"
        d.mail(-60 * 1440, f"{d.name} <{d.email}>", "Keeping in touch", text, labels=[])
    elif story == "no backup" or (story == "fine" and dice.random() < 0.3):
        d.backup = ""
    return original


rows, owed, unreachable, why = [], {}, [], {}
for story, *details in dice.shuffled(zip(stories, names, numbers, firms, strict=True)):
    donor = Donor(*details)
    original, goes_to = play(story, donor), STORIES.get(story)
    if goes_to == "none":
        unreachable.append(donor.number)
    elif goes_to:
        owed[getattr(donor, goes_to)] = original
    why[original] = f"{donor.name} ({story})"
    rows.append(f"{donor.number},{donor.name},{donor.email},{donor.backup}\n")

write("donors.csv", "number,name,email,backup_email\n" + "".join(sorted(rows)))
remember(owed=owed, unreachable=unreachable, donors=why)
