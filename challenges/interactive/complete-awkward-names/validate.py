import json
import re
from pathlib import Path

from pytest_unixbench.kit import Dice, plant

AWKWARD = " '\"\\!$`&;|<>()*?[]{}#~:=@,é日" + " '\"\\!:=@"
OPTIONS = [":", "set -uC; shopt -s nocasematch extglob failglob", "set -f +H; shopt -s nullglob"]
# Bash takes these for the start of a command, and never asks a completion function.
COMMAND_POSITION = r"""[;|&{(`] *["']?@|\\[;|&{(`]["']"""
# What stands before and after the word, and the arguments that it gives.
BEFORE = [("shelf get ", [])] * 3 + [
    ("shelf  get a:b=c 'é é' ", ["a:b=c", "é é"]),
    ('true "it\'s"; LC_TIME=C shelf get x\\ y ', ["x y"]),
    ("shelf get \"$(echo ')')\" ", [")"]),
]
AFTER = [("", [])] * 3 + [(" 'z z'", ["z z"]), (" && true", [])]


def spell(dice, text, style):
    """The text in one style of quoting, without the closing quote."""
    if style == "'":
        return "'" + text.replace("'", "'\\''")
    if style == '"':
        escaped = "".join("\\" + c if c in '"\\$`' else c for c in text)
        return '"' + escaped.replace("!", '"\\!"')
    if style == "$'":
        codes = {"'": r"\x27", "\\": r"\\", "!": r"\041", " ": dice.choice([" ", r"\x20"])}
        return "$'" + "".join(codes.get(c, c) for c in text)
    return "".join(c if c.isalnum() or c in "/:=@," else "\\" + c for c in text)


def draw(dice):
    def awkward(least=1):
        return "".join(dice.choices(AWKWARD, k=dice.randint(least, 2)))

    first, second, *tails = dice.words(5)
    folder = dice.choice(["", "", "team/"])
    stem = folder + dice.choice(["", "", awkward()]) + first + awkward() + second + awkward(0)
    kind = dice.choice(["one", "one", "one", "several", "several", "none"])
    forks = dice.choice([dice.sample(sorted(set(AWKWARD)), 2), "éè", "aA", ["", awkward()]])
    names = [stem]
    if kind == "several":
        names = [stem + fork + tail * bool(fork) for fork, tail in zip(forks, tails, strict=False)]
    cuts = [at for at in range(len(stem) + 1) if at > stem.index(first, len(folder))]
    near_marks = [at for at in cuts if not stem[at - 1 : at + 1].isalnum()]
    typed = stem[: dice.choice(dice.choice([cuts, near_marks or cuts]))] + "0" * (kind == "none")
    decoy = stem.replace(first, first.upper(), 1) if first not in folder else "9"
    if dice.random() < 0.08 and kind != "none":
        typed, decoy = "", names[0]

    option = dice.choice(["", "", "--like="])
    word, rest = option, typed
    if folder and typed and dice.random() < 0.7:
        word, rest = word + dice.choice(["$TEAM/", '"${TEAM}"/', '"$TEAM/"']), typed[5:]
    styles = ["", "", "'", '"', '"', "$'"]
    if len(rest) > 1 and dice.random() < 0.4:
        cut, style = dice.randrange(1, len(rest)), dice.choice(styles)
        word, rest = word + spell(dice, rest[:cut], style) + style[-1:], rest[cut:]
    style = dice.choice(styles)
    word += spell(dice, rest, style)
    if re.search(COMMAND_POSITION, word + style[-1:]):
        return draw(dice)
    (left, earlier), (right, later) = dice.choice(BEFORE), dice.choice(AFTER)
    quote = dice.choice(["closed", "ahead"] + ["open"] * 3 * (not right))
    left += word + style[-1:] * (quote == "closed")
    right = style[-1:] * (quote == "ahead") + right

    then, result = "", option + stem
    if kind == "several":
        then, result = "7", result + "7"
    elif not right:
        then, later = "next", ["next"]
    return {
        "names": dice.shuffled(dict.fromkeys([*names, decoy])),
        "left": left,
        "right": right,
        "then": then,
        "expected": None if kind == "none" else [*earlier, result, *later],
        "listed": [t for t, fork in zip(tails, forks, strict=False) if fork and kind == "several"],
    }


def test_tab_completes_names(sandbox, after, seed):
    assert (after / "shelf.bash").is_file(), "there is no shelf.bash"
    dice = Dice(seed)
    unrun = [
        {"names": ["a"], "left": f"shelf get {word}", "right": "", "then": "", "expected": None}
        for word in ('"$(touch ran)"zz', "`touch ran`zz")
    ]
    sessions = [(options, [draw(dice) for _ in range(50)] + unrun) for options in OPTIONS]
    typist = (Path(__file__).parent / "private/typist.py").read_text()
    folder = plant(sandbox, {"typist.py": typist}, user="dev")
    ran = sandbox.run(
        "python3 typist.py", user="dev", cwd=folder, input=json.dumps(sessions), timeout=280
    )
    verdict = ran.stdout.strip()
    assert verdict == "all right", ran.output[-1200:]
