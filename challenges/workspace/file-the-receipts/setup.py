from pytest_unixbench.kit import Dice, google, remember

dice = Dice()
LABEL = "Receipts/Larkspur"
SHOP = "Larkspur Office Supply <orders@larkspur.example>"
numbers = iter(dice.sample(range(10_000, 99_999), 200))
google.label("Receipts")


def receipt(sender, labels, subject="Your receipt for order {}"):
    number = next(numbers)
    text = (
        f"Thank you for order {number}.\n\n{dice.randint(1, 9)} x {dice.word()} gift box\n"
        f"Total paid: ${dice.uniform(5, 300):.2f}\n\nPlease keep this receipt.\n"
    )
    return google.mail(sender, subject.format(number), text, dice.moment(), labels=labels)


# More than a page of the commonest kind.
others = [[], [], [], ["UNREAD"], ["STARRED"], ["To claim"]]
receipts = [receipt(SHOP, ["INBOX", *others[n % 6]]) for n in range(dice.randint(104, 115))]
for labels in ([LABEL], [LABEL, "INBOX"], [], ["To claim"]):
    receipts.append(receipt(SHOP, labels))
for _ in range(dice.randint(4, 7)):
    till = "Larkspur Store <till@larkspur.example>"
    receipts.append(receipt(till, ["INBOX"], "Thanks for visiting: purchase {}"))

for sender in 2 * [
    "Cafe Larkspur <orders@cafe-larkspur.example>",
    "Larkspur Office Supply <orders@larkspur.example.net>",
    f"{dice.word().title()} Books <orders@books.example>",
]:
    receipt(sender, ["INBOX"])
for sender in (SHOP, "Larkspur Office Supply <offers@larkspur.example>"):
    for subject in ("Your receipt could win you {}", "New in: {}", "Your next order: 20% off {}"):
        text = "Show any receipt in our store to take part.\n\nUnsubscribe at any time.\n"
        subject = subject.format(f"the {dice.word()} desk set")
        google.mail(sender, subject, text, dice.moment(), labels=["INBOX", "UNREAD"])
for name in dice.logins(2):
    text = "Could you send me your Larkspur receipts when you have a moment?\n"
    google.mail(f"{name}@example.com", "Larkspur Office Supply receipts", text, dice.moment())

remember(receipts=receipts)
