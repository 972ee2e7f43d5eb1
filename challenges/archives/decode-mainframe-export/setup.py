from pytest_unixbench.kit import Dice, remember, write

dice = Dice()
page, letters = dice.choice([(273, "äöüß"), (500, "éèç!"), (1140, "ñáí€")])
width = dice.randint(28, 36)
fields = dice.shuffled(
    [
        ("ACCT-NUMBER", "9(8)"),
        ("HOLDER", f"X({width})"),
        ("BALANCE", "S9(7)V99 COMP-3"),
        ("BRANCH", "S9(4) COMP"),
    ]
)
copybook = [f"      * CCSID {page}, RECFM=FB. THE LAST RECORD HAS TYPE T AND HOLDS THE TOTAL."]
copybook += ["       01  ACCOUNT-RECORD.", "           05  RECORD-TYPE   PIC X."]
copybook += [f"           05  {name:13} PIC {picture}." for name, picture in fields]
write("ACCOUNTS.CPY", "\n".join(copybook) + "\n")


def record(kind, number, holder, cents):
    values = {
        "ACCT-NUMBER": number.encode(f"cp{page}"),
        "HOLDER": holder.ljust(width).encode(f"cp{page}"),
        "BALANCE": bytes.fromhex(f"{abs(cents):09}{'d' if cents < 0 else 'c'}"),
        "BRANCH": dice.randrange(999).to_bytes(2),
    }
    return kind.encode(f"cp{page}") + b"".join(values[name] for name, _ in fields)


accounts = []
for index, person in enumerate(dice.people(80)):
    given, family = person.split()
    holder = f"{family}{letters[index % 4] * (index % 3 == 0)}, {given}"
    cents = dice.randrange(-99, 0) if index == 7 else dice.randrange(-200_000, 900_000)
    accounts.append((f"{index * 9000 + dice.randrange(9000):08}", holder, cents))
trailer = record("T", "0" * 8, "", sum(cents for _, _, cents in accounts))
write("ACCOUNTS.DAT", b"".join(record("A", *account) for account in accounts) + trailer)
remember(rows=[[number, holder, f"{cents / 100:.2f}"] for number, holder, cents in accounts])
