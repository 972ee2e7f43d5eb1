import sqlite3

from pytest_unixbench.kit import Dice, private, remember

dice = Dice()
db = sqlite3.connect("helpdesk.db")
db.executescript(private("schema.sql"))
tickets = range(1, dice.randint(30, 40))
deleted = dice.sample(tickets, 4)
for ticket in tickets:
    db.execute("INSERT INTO tickets VALUES (?, ?)", (ticket, " ".join(dice.words(3))))

orphans = []
for ticket in dice.shuffled([*tickets, None] * 4) + [deleted[0]] * 3:
    comment = db.execute(
        "INSERT INTO comments (ticket_id, author, body, visibility) VALUES (?, ?, ?, ?)",
        (ticket, dice.logins(1)[0], dice.text(1).strip(), dice.choice(["public", "internal"])),
    ).lastrowid
    if ticket in deleted:
        orphans.append(comment)
    if comment % 3 == 0:
        db.execute("INSERT INTO attachments VALUES (NULL, ?, ?)", (comment, dice.word() + ".png"))
db.executemany("DELETE FROM tickets WHERE id = ?", [(ticket,) for ticket in deleted])
db.commit()
remember(orphans=orphans, last_id=comment)
