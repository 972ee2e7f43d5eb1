import json
from pathlib import Path

from pytest_unixbench.kit import Dice, plant

WORDS = ["{", "}", "x", "x", "x=1;", "naïve", "日本", "end", "end", "cafe\u0301s", "a\\b", "&"]
GAPS = [" ", " ", "   ", "\t", "\n", "\n", "\n\t", "\n    ", " \n\n"]
OPTIONS = ["magic", "nomagic ignorecase gdefault", "hidden nostartofline", "tabstop=3 autoindent"]
OPTIONS += ["selection=exclusive", "foldmethod=indent", "virtualedit=all", "noshelltemp"]
RUN = """for case in case*/; do (cd "$case"
    RESPACE_RULES=$PWD/rules LC_ALL=C.UTF-8 timeout 40 vim -Nu NONE -i NONE -n --not-a-term \
        -S ../session.vim > /dev/null 2>&1 < /dev/null
    cat records.json) || break
done"""


def lay_out(words, gaps):
    """The lines, and each word's line and byte column."""
    text, places = "", []
    for word, gap in zip(words, gaps, strict=True):
        text += gap
        places.append((text.count("\n") + 1, len(text.rpartition("\n")[2].encode()) + 1))
        text += word
    return text.split("\n"), places


class Case:
    def __init__(self, dice, outcome):
        self.dice, self.outcome = dice, outcome
        words = ["@top", *dice.choices(WORDS, k=70)]
        gaps = ["", *dice.choices(GAPS, k=70)]
        new_gaps = ["", *(dice.choice([gap, dice.choice([*GAPS, ""])]) for gap in gaps[1:])]
        self.old, starts = lay_out(words, gaps)
        self.new, ends = lay_out(words, gaps if outcome != "changes" else new_gaps)
        self.moves = {}
        for word, (line, column), (new_line, new_column) in zip(words, starts, ends, strict=True):
            for offset in (0, len(word[:-1].encode())):
                self.moves[line, column + offset] = new_line, new_column + offset
        self.places = [[1, *place] for place in self.moves if place[0] > 1]

    def place(self):
        return self.dice.choice(self.places)

    def anywhere(self):
        return self.place() if self.dice.random() < 0.75 else [2, self.dice.randint(1, 30), 2]

    def lists(self, count):
        def entry():
            buffer, line, column = self.anywhere()
            return {"bufnr": buffer, "lnum": line, "col": column, "text": self.dice.word()}

        return [
            {
                "items": [entry(), {"text": "a line of chatter"}, entry(), entry() | {"type": "W"}],
                "title": self.dice.word(),
                "context": self.dice.word(),
                "idx": self.dice.choice([1, 3, 4]),
            }
            for _ in range(count)
        ]

    def window(self):
        # Vim itself drops a jump on the same line as another or as the cursor, so keep them apart.
        spots = []
        while len(spots) < 4:
            spot = self.anywhere() if spots else self.place()
            if all(
                spot[1] != old[1] and self.moved(spot)[1] != self.moved(old)[1] for old in spots
            ):
                spots.append(spot)
        return {
            "cursor": spots[0],
            "jumps": spots[1:],
            "tags": [self.anywhere() for _ in range(3)],
            "tag": self.dice.randint(1, 4),
            "lists": self.lists(self.dice.randrange(3)),
        }

    def files(self):
        dice = self.dice
        session = {
            "marks": {name: self.place() for name in "abcA"} | {"B": [2, 9, 2]},
            "visual": sorted(dice.sample(self.places, 2), reverse=dice.random() < 0.5),
            "mode": dice.choice(["v", "V", "\x16"]),
            "quickfix": self.lists(2),
            "windows": [self.window() for _ in range(3)],
            "options": " ".join(dice.sample(OPTIONS, 2)),
        }
        rules = "cat > /dev/null; cat tidy"
        return {
            "case.json": json.dumps(session),
            "text": "\n".join(self.old)[1:] + "\n",
            "other": "another file\n" * 30,
            "tidy": "\n".join(self.new) + "\n",
            "rules": "head -n 2; exit 1" if self.outcome == "fails" else rules,
        }

    def moved(self, value):
        """Any part of the state, with the places that it holds brought up to date."""
        match value:
            case {"bufnr": 1, "lnum": line, "col": column, "coladd": _}:  # jumps count from 0
                line, column = self.moves[line, column + 1]
                return value | {"lnum": line, "col": column - 1}
            case {"bufnr": 1, "lnum": line, "col": column}:
                line, column = self.moves[line, column]
                return value | {"lnum": line, "col": column}
            case dict():
                return {key: self.moved(part) for key, part in value.items()}
            case [0 | 1 as buffer, int(line), int(column), *rest] if (line, column) in self.moves:
                return [buffer, *self.moves[line, column], *rest]
            case list():
                return [self.moved(part) for part in value]
        return value

    def check(self, before, after, undone, repeated):
        expected = self.moved(before) | {"text": self.new}
        if self.outcome == "changes":
            del expected["change number"]
        if before["Visual mode"] == "V":
            # Only whole lines show here, and either end may have been on any character of its line.
            lines = {name: before[name][1] for name in ("mark <", "mark >")}
            for name, line in lines.items():
                allowed = [new[0] for old, new in self.moves.items() if old[0] == line]
                assert after[name][1] in allowed, "the last Visual selection covers other lines"
                del expected[name]
        for what, value in expected.items():
            assert after[what] == value, (
                f"after :Tidy (the formatter {self.outcome}), the {what} is "
                f"{after[what]!r:.700}, not {value!r:.700}"
            )
        assert undone == self.old, "one u after :Tidy does not bring the old text back"
        assert repeated == "@" + self.old[0], "after :Tidy, . no longer repeats the user's change"


def test_tidy_keeps_every_place(sandbox, after, seed):
    assert (after / "tidy.vim").is_file(), "there is no tidy.vim"
    dice = Dice(seed)
    session = (Path(__file__).parent / "private/session.vim").read_text()
    for outcomes in (["changes"], ["fails", "does nothing"] + ["changes"] * 17):
        cases, files = [Case(dice, outcome) for outcome in outcomes], {"session.vim": session}
        for number, case in enumerate(cases):
            files |= {f"case{number:02}/{name}": text for name, text in case.files().items()}
        ran = sandbox.run(RUN, user="dev", cwd=plant(sandbox, files, user="dev"), timeout=110)
        records = ran.stdout.splitlines()
        assert len(records) == len(cases), "Vim hung or quit during :Tidy"
        for case, record in zip(cases, records, strict=True):
            case.check(**json.loads(record))
