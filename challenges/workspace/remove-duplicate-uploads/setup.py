from datetime import timedelta

from pytest_unixbench.kit import Dice, google, remember

dice = Dice()
start = dice.moment(2023)
ann, ben, cem, dia, eli = (f"{login}@example.com" for login in dice.logins(5))
words = dice.words(10)
top = google.folder("Uploads")
plain, team, agency = (google.folder(word.title(), top) for word in words[7:])
deep = google.folder("From the agency", agency)
google.share(top, eli)
google.share(team, ann, "writer")
google.share(agency, f"{dice.word()}.example", "commenter")


def upload(name, content, parent, day, **fields):
    id = google.file(name, content, parent, **fields)
    # The earlier a file was created, the later it was touched.
    times = {"createdTime": day, "modifiedTime": 300 - day}
    dates = {key: (start + timedelta(days=days)).isoformat() for key, days in times.items()}
    google.call("PATCH", f"drive/v3/files/{id}", dates)
    return id


def copies(word, *parents):
    """The first is the oldest."""
    content = dice.randbytes(600)
    names = dice.shuffled([f"{word}.png", f"{word} (1).png", f"IMG_{dice.randrange(9999):04}.png"])
    days = sorted(dice.sample(range(10, 100), len(parents)))
    plan = dice.shuffled(zip(days, names, parents, strict=False))
    ids = {day: upload(name, content, parent, day) for day, name, parent in plan}
    groups.append([ids[day] for day in days])
    return content, *groups[-1]


groups = []
_, a1, a2, a3 = copies(words[0], plain, team, top)
google.share(a1, ben)
google.share(a2, ben, "writer")
google.share(a3, ben, "commenter")
_, b1, b2 = copies(words[1], top, deep)
google.share(b1, cem, "writer")
google.share(b2, cem)
content, c1, c2 = copies(words[2], team, plain)
google.share(c2, "anyone")
google.share(upload(f"{words[2]}.png", content, plain, 2, trashed=True), dia, "writer")
content, d1, d2, d3 = copies(words[3], deep, plain, plain)
google.share(d3, dia, dice.choice(["reader", "commenter"]))
archived = upload(f"{words[3]}.png", content, google.folder("Archive"), 1)

# Alike in name and size only, and Docs, which have no checksum.
twins = [upload(f"{words[4]}.png", dice.randbytes(600), plain, day) for day in (20, 30)]
upload(f"{words[0]}.png", dice.randbytes(600), team, 5)
for parent in plain, team:
    google.document("Read me", dice.text(2), parent, dice.moment())


def address(id):
    return f"https://drive.google.com/file/d/{id}/view"


links = {
    "main logo": address(a2),
    "letterhead mark": f"https://drive.google.com/open?id={a3}",
    "team photo": address(b2) + "?usp=sharing",
    "floor plan": address(c1),
    "spring banner": address(d2),
    "last year's artwork": address(archived),
    "price tag": address(twins[1]),
    "style guide": "https://example.com/style",
}
lines = [f"- Use the {label} for {dice.word()} work." for label in dice.shuffled(links)]
lines.insert(dice.randrange(3), f"- For the press: {address(c2)} (public)")
links[address(c2)] = address(c2)
text = "\n".join(["# Asset index 🎨", *lines, "Ask before you change the main logo."])
remember(groups=groups, index=google.document("Asset index", text, links=links))
