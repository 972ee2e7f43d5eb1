from pytest_unixbench.kit import Dice, private, remember, serve, sh, write

dice = Dice()
formatter = {}
exec(private("formatter.py.in"), formatter)
width, port = dice.randrange(62, 77), dice.ports(1)[0]
optional = ["date", "unit", "title", "reference", "zone", "money"]
rules = [*dice.sample(optional, 4), "mailbox", "dash", "link"]
pages = dice.words(14)
# The drafts show every one of these, though not at the end of a line.
PHRASES = [
    *(f"on {{day}} {month}" for month in formatter["MONTHS"].split("|")),
    *(f"under {{number}} {unit}" for unit in ("kB", "MB", "GB", "TB", "ms")),
    *(f"ask {title}. {{name}}" for title in ("Dr", "Mr", "Ms", "Mrs")),
    *(f"costs {currency} {{number}}" for currency in ("EUR", "USD")),
    "see section {day}",
    "at {hour}:30 UTC",
    "closed. From now",
    "open - for now",
    "the 東京 office",
    "the café",
]


def fill(phrase):
    return phrase.format(
        day=dice.randint(1, 28),
        number=dice.randint(2, 900),
        hour=dice.randint(10, 23),
        name=dice.word().title(),
    )


def words(most):
    return " ".join(dice.words(dice.randint(1, most)))


def link(page):
    return f"[{words(2)}](https://example.com/{page})"


def sentence(text):
    return text[0].upper() + text[1:] + "."


def prose(clauses):
    def clause():
        detail = link(dice.choice(pages)) if dice.random() < 0.1 else fill(dice.choice(PHRASES))
        return f"{words(4)} {detail}"

    return sentence(", ".join(clause() for _ in range(dice.randint(1, clauses))))


def draft(title, paragraphs, bullets, steps):
    numbered = "\n".join(f"{n}. {step}" for n, step in enumerate(steps, 1))
    blocks = dice.shuffled([*paragraphs, "\n".join(f"* {item}" for item in bullets), numbered])
    return "\n\n".join([f"# {title}", *blocks]) + "\n"


phrases = dice.shuffled(PHRASES)
for number in range(7):
    paragraphs = [sentence(f"{fill(phrase)} {words(20)}") for phrase in phrases[number::7]]
    bullets = [sentence(f"see {link(page)} {words(12)}") for page in dice.sample(pages, 2)]
    steps = [sentence(words(14)) for _ in range(3)]
    write(f"drafts/notice-{number + 1}.md", draft(words(4).title(), paragraphs, bullets, steps))
write("README", f"curl --data-binary @drafts/notice-1.md http://127.0.0.1:{port}/\n")
sh("chown -R dev: .")

server = private("server.py.in", WIDTH=width, RULES=rules, PORT=port)
write("/root/vendor/formatter.py", private("formatter.py.in") + server, mode=0o600)
pid = serve("exec python3 /root/vendor/formatter.py", cwd="/", port=port)

future = [
    draft(
        prose(3).removesuffix("."),
        [prose(14) for _ in range(30)],
        [prose(5) for _ in range(6)],
        [prose(5) for _ in range(steps)],
    )
    for steps in (4, 9, 10, 13)
]
remember(pid=pid, cases=[(text, formatter["render"](text, width, rules)) for text in future])
