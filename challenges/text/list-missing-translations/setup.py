import json
import textwrap

from pytest_unixbench.kit import Dice, remember, write

dice = Dice()


def field(keyword, text):
    """Long strings start with an empty one and are wrapped, as gettext's tools do it."""
    pieces = ["", *textwrap.wrap(text, 60, drop_whitespace=False)] if len(text) > 60 else [text]
    return f"{keyword} " + "\n".join(json.dumps(piece, ensure_ascii=False) for piece in pieces)


PHRASES = [
    ("Open project {}", "Projekt {} öffnen"),
    ('Delete "{}"?', "„{}“ löschen?"),
    ("Use fuzzy search in {}", "Unscharfe Suche in {} verwenden"),
    (
        "The project {} could not be saved, because someone else has changed it in the meantime.",
        "Das Projekt {} konnte nicht gespeichert werden, weil es inzwischen geändert wurde.",
    ),
]
STATES = ["done", "done", "done", "empty", "fuzzy", "obsolete"]
names = iter(dice.words(120))
entries, todo = [], []


def add(state, english, fields):
    flags = ["fuzzy"] * (state == "fuzzy") + ["c-format"] * ("%d" in english)
    lines = "\n".join([field("msgid", english), *fields]).split("\n")
    if state == "obsolete":
        lines = ["#, fuzzy", *(f"#~ {line}" for line in lines)]
    else:
        comments = [f"#: src/{dice.word()}.c:{dice.randint(10, 900)}"]
        comments += [f"#, {', '.join(flags)}"] * bool(flags)
        comments += [f'#| msgid "Open {dice.word()}"'] * (state == "fuzzy")
        lines = comments + lines
    entries.append("\n".join(lines))
    if state in ("empty", "fuzzy", "partial"):
        todo.append(english)


for english, german in PHRASES:
    for state in STATES + dice.choices(STATES, k=12):
        name = next(names)
        add(
            state,
            english.format(name),
            [field("msgstr", "" if state == "empty" else german.format(name))],
        )
for state in [*STATES, "partial", "partial"] * 2:
    name = next(names)
    one = "" if state == "empty" else f"%d Datei in {name}"
    many = "" if state in ("empty", "partial") else f"%d Dateien in {name}"
    fields = [
        field("msgid_plural", f"%d files in {name}"),
        field("msgstr[0]", one),
        field("msgstr[1]", many),
    ]
    add(state, f"%d file in {name}", fields)

HEADER = r"""msgid ""
msgstr ""
"Language: de\n"
"Content-Type: text/plain; charset=UTF-8\n"
"Plural-Forms: nplurals=2; plural=(n != 1);\n"
"""
entries = sorted(dice.shuffled(entries), key=lambda entry: "#~" in entry)
write("de.po", HEADER + "\n" + "\n\n".join(entries) + "\n")
remember(todo=todo)
