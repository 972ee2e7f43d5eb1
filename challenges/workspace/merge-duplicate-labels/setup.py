from datetime import timedelta

from pytest_unixbench.kit import Dice, google, remember

dice = Dice()
a, b, c, d, e = (word.title() for word in dice.words(5))
labs = f"{a} {dice.choice(['Labs', 'Marine', 'Health'])}"  # another client than a
one, two, three = dice.sample(["Contracts", "Invoices", "Support", "Legal", "Projects"], 3)
moves = {
    f"Customers/{a}": a,
    f"Customers/{a}/{one}": f"{a}/{one}",
    f"Customers/{a}/{two}": f"{a}/{two}",
    f"Customers/{a}/{two}/2023": f"{a}/{two}/2023",
    f"client-{a}".lower(): a,
    f"client-{a}/{one}".lower(): f"{a}/{one}",
    f"Client - {labs}": labs,
    f"client-{labs.replace(' ', '-')}".lower(): labs,
    f"client-{b}-it".lower(): f"{b} IT",
    # These clients are not under Clients yet, and two old labels compete for one name.
    f"Customers/{c}": c,
    f"Client - {c}": c,
    f"Client - {c}/{three}": f"{c}/{three}",
    f"Customers/{d}": d,
}
moves = {old: f"Clients/{new}" for old, new in moves.items()}
kept = [f"Clients/{name}" for name in (a, f"{a}/{one}", labs, f"{b} IT", e)]
kept += [f"Suppliers/{a}", "Client onboarding tips", "Customers survey 2023", "To do"]
for name in ["Clients", "Customers", "Suppliers", *dice.shuffled([*moves, *kept])]:
    google.label(name)


def mail(*labels):
    sender, when = f"{dice.logins(1)[0]}@example.net", dice.moment()
    subject = " ".join(dice.words(3)).capitalize()
    return google.mail(sender, subject, dice.text(2), when, labels=labels), subject, when


for name in [*moves, *kept]:
    for _ in range(dice.randint(1, 3)):
        mail(name, *dice.choice([[], ["INBOX"], ["INBOX", "UNREAD"], ["STARRED"]]))
for name in (f"Customers/{a}", f"Customers/{a}/{one}", f"Client - {labs}"):
    mail(name, "TRASH")
mail(f"client-{a}".lower(), "SPAM")
mail(f"Customers/{a}", f"client-{a}".lower())
mail(f"Customers/{d}", f"Client - {c}", "To do")
# Only part of each conversation is filed.
for name in (f"Customers/{a}", f"Client - {labs}"):
    first, subject, when = mail(name)
    for hours, labels in ((1, ["SENT", name]), (2, ["SENT"])):
        at, text = when + timedelta(hours=hours), dice.text(1)
        google.mail(
            google.ME,
            f"Re: {subject}",
            text,
            at,
            to="team@example.com",
            answers=first,
            labels=labels,
        )
google.label(f"Customers/{d}/{one}")
moves[f"Customers/{d}/{one}"] = f"Clients/{d}/{one}"

remember(moves=moves)
