from datetime import UTC, datetime, timedelta

from pytest_unixbench.kit import Dice, google, remember

dice = Dice()
US = "Example Ltd"
trades = dice.shuffled(["Print", "Freight", "Catering", "Hosting"])
a, b, c, new = (
    f"{word.title()} {trade}" for word, trade in zip(dice.words(4), trades, strict=True)
)
numbers = (f"INV-{number}" for number in dice.sample(range(1000, 9999), 60))
days = iter(dice.sample(range(300), 60))

# Our own invoices have a folder of the same name.
sales = google.folder("Invoices", google.folder("Sales"))
archive = google.folder("Invoices", google.folder("Accounts"))
google.share(archive, "bookkeeper@example.org")
folders = {name: google.folder(name, archive) for name in (a, b, c)}
wanted, superseded = {}, []


def pdf(*lines):
    page = "BT /F1 12 Tf 16 TL 50 750 Td\n" + "".join(f"({line}) '\n" for line in lines) + "ET"
    return (
        "%PDF-1.4\n%âãÏÓ\n1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj\n"
        "2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj\n"
        "3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 4 0 R"
        "/Resources<</Font<</F1<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>> endobj\n"
        f"4 0 obj <</Length {len(page)}>> stream\n{page}\nendstream endobj\n"
        "trailer <</Root 1 0 R>>\n%%EOF\n"
    ).encode("latin-1")


class Invoice:
    def __init__(self, supplier, number=None, date=None, note=None, final=True, to=US):
        self.supplier, self.number = supplier, number or next(numbers)
        self.date = date or datetime(2024, 1, 1, 9, tzinfo=UTC) + timedelta(days=next(days))
        self.name = f"{self.date:%Y-%m-%d}_{self.number}.pdf"
        self.content = pdf(
            *("INVOICE", f"From: {supplier}", f"To: {to}", f"Number: {self.number}"),
            f"Date: {self.date:%d %B %Y}",
            f"Total: ${dice.uniform(40, 4000):.2f}",
            *([note] if note else []),
        )
        if final:
            wanted[f"{supplier}/{self.name}"] = self.content.hex()

    def mail(
        self, subject="Invoice {}", text="Please find our invoice attached.", late=0, also=None
    ):
        # Two suppliers bill through one service.
        domain = self.supplier.lower().replace(" ", "-")
        sender = f"{self.supplier} <billing@{domain}.example>"
        if self.supplier in (c, new):
            sender = "Billpost <no-reply@billpost.example>"
        name = "document.PDF" if self.supplier == b else f"{self.number}.pdf"
        google.mail(
            sender,
            subject.format(self.number),
            f"{text}\n\n{self.supplier}\n",
            self.date + timedelta(days=late + dice.randint(1, 3)),
            labels=dice.choice([["INBOX"], []]),
            attachments={**(also or {}), name: self.content},
        )
        return self

    def file(self, **fields):
        parent = folders[self.supplier]
        return google.file(
            self.name, self.content, parent, self.date, mimeType="application/pdf", **fields
        )

    def revise(self, revision, final=True, shift=0):
        note = f"Revision {revision}, which supersedes earlier versions"
        later = Invoice(self.supplier, self.number, self.date + timedelta(days=shift), note, final)
        text = "We made a mistake. Please use the attached instead."
        return later.mail("Corrected invoice {}", text, late=5 * revision)


for supplier in (a, b, c):
    Invoice(supplier).mail().file()
for supplier in (a, b, c, new, *dice.choices([a, b, c, new], k=3)):
    Invoice(supplier).mail()
REMINDER = "Reminder: {}", "This is still unpaid. A copy from our system is attached."
Invoice(dice.choice([a, b, c])).mail().mail(*REMINDER, late=30)
Invoice(b, Invoice(a).mail().number).mail()  # one number, two suppliers
Invoice(b).mail(
    "Your documents", "Please see the attached.", also={"terms.pdf": pdf("TERMS OF SALE")}
)
extra = Invoice(a)
Invoice(a, date=extra.date).mail(
    "Two invoices", "Both are attached.", also={f"{extra.number}.pdf": extra.content}
)
binned = Invoice(c).mail().file(trashed=True)
Invoice(a, final=False).file()  # it came on paper

one, two, three = dice.shuffled([a, b, c])
# Revised under the same file name, and under a new date.
for supplier, shift in ((one, 0), (two, 4)):
    old = Invoice(supplier, final=False).mail()
    superseded.append(old.file())
    old.revise(2, shift=shift)
# Revised twice, and then a reminder brings the first version again.
old = Invoice(three, final=False).mail().mail(*REMINDER, late=30)
old.revise(2, final=False)
old.revise(3)
# Replaced under a new number.
old = Invoice(dice.choice([a, b, c]), final=False).mail()
superseded.append(old.file())
note = f"Replaces invoice {old.number}, which is cancelled"
Invoice(old.supplier, date=old.date + timedelta(days=9), note=note).mail(text=f"{note}.")

for kind in ("QUOTE", "STATEMENT OF ACCOUNT"):
    files = {
        f"{dice.token(6)}.pdf": pdf(kind, f"From: {c}", f"To: {US}", "This is not an invoice.")
    }
    text = f"For your information only. Any invoice comes separately.\n\n{c}\n"
    google.mail(
        "Billpost <no-reply@billpost.example>",
        kind.capitalize(),
        text,
        dice.moment(),
        attachments=files,
    )
ours = Invoice(US, final=False, to=f"{dice.word().title()} Stores")
google.file(ours.name, ours.content, sales, ours.date, mimeType="application/pdf")
files = {f"{ours.number}.pdf": ours.content}
text = "Please find our invoice attached.\n"
google.mail(
    google.ME, f"Invoice {ours.number}", text, ours.date, to="pay@stores.example", attachments=files
)

remember(wanted=wanted, superseded=superseded, binned=binned, new=new)
