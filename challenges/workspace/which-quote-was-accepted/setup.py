from datetime import timedelta

from pytest_unixbench.kit import Dice, google, remember

dice = Dice()
chosen, rival = (
    f"{name} <{name.split()[0].lower()}@{firm}-networks.example>"
    for name, firm in zip(dice.people(2), dice.words(2), strict=True)
)
when, last, totals = dice.moment(), {}, []


def quote(items):
    net = sum(items.values())
    totals.append(f"{net * 1.2:.2f}")
    rows = {**items, "Subtotal": net, "VAT at 20%": net * 0.2, "Total": net * 1.2}
    return "QUOTATION\n\n" + "".join(
        f"{item:<24}GBP {price:>10,.2f}\n" for item, price in rows.items()
    )


def say(sender, text, firm=chosen, **quotes):
    global when
    when += timedelta(hours=dice.randint(20, 60))
    subject = "Re: " * (firm in last) + "Office cabling"
    last[firm] = google.mail(
        sender,
        subject,
        text,
        when,
        to=firm if sender == google.ME else google.ME,
        answers=last.get(firm),
        attachments={f"{name}.txt": quote(items) for name, items in quotes.items()},
    )


job = {"Cable and sockets": dice.randrange(3000, 6000), "Labour": dice.randrange(4000, 7000)}
for firm in (chosen, rival):
    say(google.ME, "Could you quote for cabling our second floor?", firm)
say(chosen, "Our quote is attached.", quote=job | {"New rack": dice.randrange(1900, 2400)})
say(
    rival,
    "Please find our price attached.",
    rival,
    quote={"All work": dice.randrange(17_000, 19_000)},
)
say(google.ME, "We will keep our own rack. Could you take it off?")
say(chosen, "Here it is without the rack.", quote=job)
say(google.ME, "Accepted, subject to your survey.")

job["Fire stopping"] = dice.randrange(300, 600)
options = {"weekdays": job, "a weekend": job | {"Weekend surcharge": dice.randrange(700, 1100)}}
order, wanted = dice.shuffled(options), dice.choice(sorted(options))
text = "The survey showed that fire stopping is needed, so our last quote is void. Here are two new ones, for work on weekdays or on a weekend."
say(chosen, text, quote_a=options[order[0]], quote_b=options[order[1]])
agreed = totals[order.index(wanted) - 2]
say(google.ME, f"Understood. We will go with your new quote for work on {wanted}.")
say(chosen, "Thank you, that is booked at the price quoted.")
say(google.ME, "Thank you for quoting, but we have chosen another firm.", rival)
support = options[wanted] | {"Support for a year": dice.randrange(1200, 1800)}
say(chosen, "Most customers add a year of support. Shall we use this version?", quote_final=support)
say(google.ME, "No support, thanks. The order stays as it was booked.")

for word in dice.words(12):
    google.mail(
        "offers@supplies.example", f"The {word} range is here", "Ask us for a quote.", dice.moment()
    )
remember(agreed=agreed)
