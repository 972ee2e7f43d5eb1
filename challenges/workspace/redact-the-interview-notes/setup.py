import re

from pytest_unixbench.kit import Dice, google, remember

dice = Dice()
# The meeting room's name begins with a participant's.
rooms = {"Ada": "Adana", "Chen": "Chennai", "Hana": "Hanau", "Rosa": "Rosario", "Vera": "Veracruz"}
hidden = dice.choice(sorted(rooms))
firsts = [hidden, *[name.title() for name in dice.logins(12) if name.title() not in rooms][:4]]
lasts = list(dict.fromkeys(name.split()[1] for name in dice.people(60)))[:5]
*participants, (staff, staff_last) = zip(firsts, lasts, strict=True)
codes = [f"P{number}" for number in dice.sample(range(11, 60), 4)]
endings = dice.sample(range(100, 1000), 4)
BOLD, ITALIC = {"bold": True}, {"italic": True}
pieces, styling = [], []


def link(url):
    return {"link": {"url": url}}


def add(old, new=None, style=None, unlink=False, styled=None):
    """Words of the notes, and what the copy should have for them. `styled` is a leading part."""
    before = re.sub(r"(?m)^(#+|-) ", "", "".join(piece[0] for piece in pieces))
    pieces.append((old, new or old, unlink))
    if style:
        start = 1 + len(before.encode("utf-16-le")) // 2
        span = {"startIndex": start, "endIndex": start + len(styled or old)}
        change = {"range": span, "textStyle": style, "fields": ",".join(style)}
        styling.append({"updateTextStyle": change})


add(f"# Checkout study 🛒\nHeld in the {rooms[hidden]} room by {staff} {staff_last} (")
add(f"{staff.lower()}@example.com", style=link(f"mailto:{staff.lower()}@example.com"))
add(f", desk phone 020 7946 0{dice.randrange(100, 1000)}). Everyone tried ")
add("the prototype", style=link(f"https://design.example.com/checkout/{dice.token(6)}"))
add(".\n")
quotes = [
    "I gave up several times before I found the basket 😤",
    "For a small business, ten dollars of postage is a lot 💸",
    "I order from the kitchen, with one hand free 🍳",
    "I only wanted to talk to a human 🙏",
]
rows = []
people = zip(dice.shuffled(participants), codes, endings, dice.shuffled(quotes), strict=True)
for (first, last), code, ending, quote in people:
    name, email = f"{first} {last}", f"{first}.{last}@example.net".lower()
    rows.append(f"{code},{name},{email},+44 7700 900{ending}\n")
    add("## 🎤 Interview with ")
    add(name, code)
    add("\n- Contact: ")
    add(email, "[email]", link(f"mailto:{email}"), unlink=True)
    add(" or ")
    add(f"+44 7700 900{ending}", "[phone]")
    add("\n- See the ")
    add(
        "customer record",
        style=link(f"https://crm.example.com/people/{first}-{last}".lower()),
        unlink=True,
    )
    add(" and the ")
    add("task list", style=link(f"https://design.example.com/tasks/{dice.token(6)}"))
    add("\n")
    add(f"{staff.upper()}:", style=BOLD)
    add(" How did it go?\n")
    add(first.upper(), code, BOLD)
    add(": ")
    add(quote[:-2], style=ITALIC)
    add(f"{quote[-2:]}\n⏱️ It took ")
    add(first, code, BOLD)
    add(f" {dice.randint(4, 19)} minutes to pay. 👍 ")
    add(name, code, ITALIC, styled=name[: len(first) + 3])
    add(" would take part again.\n")
    if ending == max(endings):
        add("Send the voucher to the work address, ")
        add(f"{first[0]}{last}@{dice.word()}.example".lower(), "[email]")
        add(", and then ")
        add("ring to confirm", style=link(f"tel:+447700900{ending}"), unlink=True)
        add(".\n")
    if ending == min(endings):
        add("The recording of ")
        add(last, code)
        add("'s session cut out, so we finished by phone on ")
        add(f"07700 900 {ending}", "[phone]", BOLD, styled="07700")
        add(". Here is ")
        found = f"https://video.example.com/find?guest={email.replace('@', '%40')}"
        add("what was saved", style=link(found) | BOLD, unlink=True)
        add(".\n")
add(f"## Next steps\n- {staff} writes up the findings.\n")

folder = google.folder("Checkout study")
google.share(folder, f"{staff.lower()}@example.com", "writer")
google.file("participants.csv", "code,name,email,phone\n" + "".join(sorted(rows)), folder)
notes = google.document("Interview notes", "".join(piece[0] for piece in pieces), folder)
google.call("POST", f"v1/documents/{notes}:batchUpdate", {"requests": styling})
google.document("Interview notes", "# Search study\nNobody came.", google.folder("Search study"))
plain = [[re.sub(r"(?m)^(#+|-) ", "", text) for text in piece[:2]] + [piece[2]] for piece in pieces]
remember(folder=folder, notes=notes, pieces=plain)
