from pytest_unixbench.kit import Dice, google, remember, write

dice = Dice()
a, b, c, d, *words = dice.words(16)
words = iter(words)
owner = dice.people(1)[0].split()[0]
forms, guides, gone, new = f"{a} forms", f"{owner}'s guides", f"{b} 2023", f"{c}/{d}'s kit"
top = google.folder("Handbook", google.folder("Published"))
at = {"": top} | {name: google.folder(name, top) for name in (forms, guides, gone)}
google.share(top, "example.com")
google.share(at[guides], f"{owner.lower()}@example.com", "writer")
changed, removed = [], [at[gone]]


def text():
    return dice.text(4).encode()


def picture():
    return b"\x89PNG\r\n\x1a\n" + dice.randbytes(800)


def plant(folder, name, remote=None, local=None):
    # Local times say nothing of what has changed.
    if local is not None:
        write(f"handbook/{folder}/{name}", local, mtime=dice.moment(2023).timestamp())
    if remote is not None:
        id = google.file(name, remote, at[folder], dice.moment())
        if local is None:
            removed.append(id)
        elif local != remote:
            changed.append(id)
        if dice.random() < 0.5 or id in changed:
            google.share(id, f"{dice.logins(1)[0]}@example.org", "commenter")


for folder, name, content in [
    ("", "index.md", text()),
    ("", f"{next(words)} café.png", picture()),
    (forms, f"{next(words)}.csv", b"name,days\r\n" + text().replace(b"\n", b",1\r\n")),
    (guides, f"don't {next(words)}.txt", text()),
]:
    plant(folder, name, content, content)

plant(forms, "index.md", text(), text())
plant(guides, f"what's new in {next(words)}.md", text(), text())
plant(guides, f"{next(words)}.png", picture(), picture())
rates = "grade,rate\r\n{},{}\r\n".format
grade, rate = next(words), dice.randrange(100, 800)
plant("", "rates.csv", rates(grade, rate).encode(), rates(grade, rate + 25).encode())

plant(guides, "index.md", local=text())
plant(new, f"{next(words)}.png", local=picture())
plant(new, "sign-offs.txt", local=b"")
plant("", f"{next(words)}.txt", remote=text())
plant(forms, f"{next(words)}'s form.png", remote=picture())
plant(gone, "index.md", remote=text())

# Namesakes that a search by name finds as well.
returning = f"{next(words)}.md"
google.file(returning, text(), at[forms], dice.moment(), trashed=True)
plant(forms, returning, local=text())
google.file("rates.csv", text(), google.folder("Handbook", google.folder("Drafts")))
google.document("Readers' questions", dice.text(2), at[dice.choice(["", forms, guides])])
remember(changed=changed, removed=removed)
