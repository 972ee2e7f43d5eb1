import base64
import quopri
from datetime import timedelta, timezone
from email.utils import format_datetime
from urllib.parse import quote

from pytest_unixbench.kit import Dice, remember, sh, write

dice = Dice()
words, wanted, messages = iter(dice.words(20)), {}, []


def attachment(name, *, naming=None, kind=None, disposition="attachment"):
    """A MIME part. The last one made under a name is the one to keep."""
    if name.lower().endswith(".csv"):
        data = f"item;price\ncafé {dice.word()};£{dice.randint(5, 900)}\n".encode("latin-1")
        kind, encoding, body = (
            "text/csv; charset=iso-8859-1",
            "quoted-printable",
            quopri.encodestring(data),
        )
    else:
        data = (b"\x89PNG\r\n\x1a\n" if kind == "image/png" else b"%PDF-1.4\n") + dice.randbytes(
            300
        )
        kind, encoding, body = kind or "application/pdf", "base64", base64.encodebytes(data)
    if kind != "image/png":
        wanted[name] = data.hex()
    naming = naming or f'filename="{name}"'
    return f"Content-Type: {kind}\nContent-Disposition: {disposition};\n {naming}\nContent-Transfer-Encoding: {encoding}\n\n{body.decode()}"


def message(sent, *parts):
    boundary = dice.token()
    parts = (f"Content-Type: text/plain\n\n{dice.text(2)}", *parts)
    return (
        f"From: {dice.logins(1)[0]}@example.org\nTo: accounts@example.com\nSubject: {dice.word().title()} order\n"
        f'Date: {format_datetime(sent)}\nMIME-Version: 1.0\nContent-Type: multipart/mixed; boundary="{boundary}"\n\n'
        + "".join(f"--{boundary}\n{part}\n" for part in parts)
        + f"--{boundary}--\n"
    )


def mail(*parts, sent=None):
    sent = sent or dice.moment()
    messages.append(f"From MAILER-DAEMON Mon Jan  6 09:00:00 2025\n{message(sent, *parts)}\n")


for _ in range(5):
    mail(
        attachment(f"invoice {next(words)}.pdf"),
        attachment("logo.png", kind="image/png", disposition="inline"),
    )
    mail()
mail(attachment(f"{next(words)}.csv"), attachment(f"{next(words)}.csv"))
mail(attachment(f"SCAN{dice.randint(1000, 9999)}.PDF", kind="application/octet-stream"))
mail(attachment(f"{next(words)}.pdf", disposition="inline"))
name = f"reçu {next(words)}.pdf"
mail(attachment(name, naming=f"filename*=UTF-8''{quote(name)}"))
name = f"Gebühren {next(words)}.pdf"
mail(attachment(name, naming=f'filename="=?UTF-8?B?{base64.b64encode(name.encode()).decode()}?="'))
mail(
    "Content-Type: message/rfc822\n\n"
    + message(dice.moment(2023), attachment(f"quote {next(words)}.pdf"))
)
dice.shuffle(messages)

# Each correction has an earlier time on its sender's clock, and one is filed before its original.
for step in 1, -1:
    name, sent = f"statement {next(words)}.pdf", dice.moment()
    mail(attachment(name), sent=sent.astimezone(timezone(timedelta(hours=9))))
    mail(
        attachment(name), sent=(sent + timedelta(hours=3)).astimezone(timezone(timedelta(hours=-5)))
    )
    original, correction = messages[-2:]
    messages = [original, *messages[:-2], correction][::step]

write("accounts.mbox", "".join(messages))
sh("chown dev: accounts.mbox")
remember(documents=wanted)
