from datetime import timedelta

from pytest_unixbench.kit import Dice, google, remember

dice = Dice()
contact, finance, manager, other = dice.logins(4)
old = f"{contact}@tidewater.example"
typo, right = (f"{contact}.purchasing{n}@tidewater.example" for n in dice.sample(range(2, 9), 2))
FINANCE, SUBJECT = f"{finance.title()} (Finance) <{finance}@example.com>", "Your renewal quote"
first, final, floated, elsewhere = dice.sample(range(110, 190), 4)
seats = dice.randint(30, 90)
start = dice.moment() - timedelta(days=10)


def mail(day, sender, subject, text, **more):
    return google.mail(sender, subject, text + "\n", start + timedelta(days=day), **more)


def quote(price, attached, client="Tidewater Foods", name=contact, to=old):
    text = (
        f"Dear {name.title()},\n\nHere is the renewal quote for {client}:\n"
        f"{seats} seats at ${price} each, ${seats * price} in all.\n\n"
        "The details are attached.\n\nKind regards"
    )
    sheet = f"client,seats,price,total\n{client},{seats},{attached},{seats * (attached or 0)}\n"
    files = {"quote.csv": sheet} if attached else None
    cc = f"{manager}@example.com"
    return mail(8, google.ME, SUBJECT, text, to=to, cc=cc, labels=["DRAFT"], attachments=files)


about = "Tidewater Foods renewal"
said = mail(0, FINANCE, about, f"Approved: {seats} seats at ${first} each.")
text = f"I used the wrong price list, so forget that. Approved: {seats} seats at ${final} each."
said = mail(2, FINANCE, f"Re: {about}", text, answers=said)
text = f"Could we make it ${floated} a seat?"
said = mail(3, google.ME, f"Re: {about}", text, to=FINANCE, answers=said)
text = f"No, I cannot approve ${floated}. The figures in my last mail are final."
mail(4, FINANCE, f"Re: {about}", text, answers=said)
mail(6, FINANCE, "Tidewater Marine renewal", f"Approved: {seats} seats at ${elsewhere} each.")

sender, about = f"{contact.title()} (Tidewater Foods) <{old}>", "Where to send the quote"
said = mail(1, sender, about, f"Please send the renewal quote to {typo} and not to this address.")
text = f"Sorry, I mistyped that.\nThe right address is {right}"
mail(5, sender, f"Re: {about}", text, answers=said, labels=[])

# The right one is neither the oldest nor the newest.
stale = [quote(first, first)]
for price, attached in dice.shuffled([(final, final), (final, None), (first, final)]):
    made = quote(price, attached, to=right if attached is None else old)
    if price == attached:
        good = made
    else:
        stale.append(made)
quote(elsewhere, elsewhere, "Tidewater Marine", other, f"{other}@tidewater-marine.example")
stale += [quote(*figures) for figures in dice.shuffled([(final, first), (floated, floated)])]
text = f"Dear {contact.title()},\n\nOnce the renewal quote is settled, shall we plan the training?"
mail(8, google.ME, "Training for Tidewater Foods", text, to=old, labels=["DRAFT"])

remember(good=good, stale=stale, address=right)
