from xml.sax.saxutils import escape

from pytest_unixbench.kit import Dice, remember, write

dice = Dice()
forms = ["{} & Sons", "{}, Ltd", "{} Müller", "{} Frères", "{} Trading"]
suppliers = [form.format(word.title()) for form, word in zip(forms, dice.words(5), strict=True)]
encodings = dict(zip(suppliers, ["UTF-8", "UTF-16", "ISO-8859-1", "UTF-8", "UTF-8"], strict=True))


def document(supplier, kind, number, cents, prepaid, prefix):
    def tag(name, text):
        return f"<{prefix}{name}>{text}</{prefix}{name}>"

    def euros(name, amount):
        return tag(name, f"{amount / 100:.2f}")

    parts = [
        tag("Buyer", tag("Name", "Example Stores")),
        tag("Number", number),
        tag("Seller", tag("Name", escape(supplier))),
        tag("Line", tag("Name", dice.word()) + euros("Amount", cents)),
        tag(
            "Totals",
            euros("Gross", cents) + euros("Prepaid", prepaid) + euros("Payable", cents - prepaid),
        ),
    ]
    namespace = f'xmlns{":" + prefix[:-1] if prefix else ""}="urn:example:billing:2"'
    head = f'<?xml version="1.0" encoding="{encodings[supplier]}"?>\n<{prefix}{kind} {namespace}>'
    return "\n".join([head, *parts, f"</{prefix}{kind}>\n"]).encode(encodings[supplier])


owed = dict.fromkeys(suppliers, 0)
for supplier, prefix in zip(suppliers, dice.shuffled(["", "", "b:", "inv:", "ns0:"]), strict=True):
    # Each supplier counts from 1, and counts its credit notes apart.
    numbered = [("Invoice", n) for n in range(1, dice.randint(7, 12))] + [("CreditNote", 1)]
    twice = dice.sample(numbered, 2)
    for kind, number in numbered:
        cents = dice.randrange(1000, 90_000)
        prepaid = cents // 4 if kind == "Invoice" and number % 4 == 0 else 0
        owed[supplier] += (cents - prepaid) * (1 if kind == "Invoice" else -1)
        data = document(supplier, kind, number, cents, prepaid, prefix)
        for _ in range(1 + ((kind, number) in twice)):
            write(f"inbox/{dice.token(8)}.xml", data)
remember(rows=[[supplier, f"{cents / 100:.2f}"] for supplier, cents in owed.items()])
