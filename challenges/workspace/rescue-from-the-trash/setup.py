from datetime import timedelta

from pytest_unixbench.kit import Dice, google, remember

dice = Dice()
start = dice.moment(2023)


def quote(parent, day, name="Quote.csv"):
    rows = "".join(f"{item},{dice.randrange(100, 9000)}\n" for item in dice.words(4))
    times = {
        "createdTime": (start - timedelta(days=day)).isoformat(),
        "modifiedTime": (start + timedelta(days=day, hours=dice.randrange(9))).isoformat(),
    }
    id = google.file(name, f"item,price\n{rows}", parent)
    google.call("PATCH", f"drive/v3/files/{id}", times)
    return id


clients = google.folder("Clients")
reopened = google.folder("Reopened", clients)
harbour = google.folder("Harbour Lights", clients)
jobs = dice.shuffled(google.folder(word.title(), harbour) for word in dice.words(3))
quotes = {
    day: quote(parent, day)
    for parent, day in dice.shuffled([(harbour, 10), (jobs[0], 40), (jobs[1], 20), (jobs[2], 30)])
}
google.share(quotes[40], f"{dice.logins(1)[0]}@harbourlights.example")
quote(jobs[0], 50, "Quote template.csv")

# Later ones of that name: another client's, a supplier's, a loose one, and one in use.
others = [
    google.folder("Harbour Freight", clients),
    google.folder("Harbour Lights", google.folder("Suppliers")),
]
for parent in others:
    quote(parent, dice.randrange(60, 90))
quote(google.folder(dice.word().title(), clients), 95)
for id in [harbour, *others, quote("root", 92)]:
    google.call("PATCH", f"drive/v3/files/{id}", {"trashed": True})
remember(quote=quotes[40], reopened=reopened)
