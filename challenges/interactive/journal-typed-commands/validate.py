import json
from pathlib import Path

from pytest_unixbench.kit import Dice, plant, same

SETTINGS = [
    "HISTCONTROL=ignoreboth:erasedups",
    "HISTCONTROL=ignorespace",
    "HISTIGNORE='true*:cd *'",
    "HISTTIMEFORMAT='at some time '",
    "shopt -s lithist",
    "shopt -u cmdhist",
    "set -uC",
    "IFS=:",
    "PS0='starting '",
    "PROMPT_COMMAND='note hook $?'",
    "PROMPT_COMMAND=('note first $?' 'note second $?')",
    "HISTSIZE=4",
]
COMMANDS = [
    "echo WORD",
    " echo WORD  é ",
    "true WORD",
    "false | true | (exit 3)",
    "(exit 7)",
    "greet 'WORD\\n' %s # why",
    "cd /usr/share",
    "cd /; false",
    "f_WORD() { :; }",
    "no_such_WORD",
    'note "$? $_ ${PIPESTATUS[*]}"',
    'note "$? $_ ${PIPESTATUS[*]}"',
    "for n in 1 2\ndo\n  # count\n  echo $n\ndone",
    "cat <<END\nWORD\n\nEND",
    "echo 'WORD\n' \\\nmore",
    "history >> ~/notes",
]
IDLE = ["", "  ", "# WORD", "echo WORD )", "if true\nfi"]


def draw(dice):
    """Settings, and steps: the keys of each line typed, and the text that the journal must get."""
    vi, steps = dice.random() < 0.3, []

    def enter(text, runs=True):
        ending = dice.choice("\r\r\r\n")
        steps.append(([(line + ending, None) for line in text.split("\n")], runs and text))

    for word in dice.words(24):
        kind = dice.choice(["plain"] * 5 + ["idle", "recall", "recall", "secret", "setting", "off"])
        if kind == "plain":
            text = dice.choice(COMMANDS).replace("WORD", word)
            for _ in range(dice.choice([1, 1, 2])):
                enter(text)
        elif kind == "idle":
            enter(dice.choice(IDLE).replace("WORD", word), runs=False)
        elif kind == "setting":
            enter(dice.choice(SETTINGS[:-2]))
        elif kind == "off":
            for text in ("set +o history", f"echo {word}", "set -o history"):
                enter(text)
        elif kind == "secret":
            text = f'read {dice.choice(["-e", "-s"])} -p "pin$((6*7))" pin'
            steps.append(([(text + "\r", "pin42"), (word + "\r", None)], text))
        else:
            text = f"echo {word} again"
            enter(text)
            recalls = [("\x1bk\r", text), ("\x1bkA!\r", text + "!")]
            if not vi:
                recalls = [("\x10\r", text), (f"\x12{word} ag\r", text), ("\x10\x0f", text)]
            keys, recalled = dice.choice([*recalls, ("!! too\r", "!! too")])
            steps.append(([(keys, None)], recalled))
            if keys.endswith("\x0f"):  # Ctrl-O leaves the next line of the history to be edited
                steps.append(([("\x05\x15\r", None)], False))
    enter("history >> ~/notes")
    return "\n".join([*dice.sample(SETTINGS, 4), "set -o vi" * vi]), steps


def check(settings, steps, plain, hooked):
    expected, at = [], 0
    for entries, text in steps:
        folder = plain["prompts"][at][1]
        at += sum(wanted is None for _, wanted in entries)
        if text:
            expected.append(f"{plain['prompts'][at][0]}\t{folder}\t{text}")
    where = f"with the settings {settings!r},"
    same(hooked["journal"].split("\0"), [*expected, ""], f"{where} the journal", ordered=True)
    assert hooked["prompts"] == plain["prompts"], f"{where} the prompts show other statuses"
    assert hooked["errors"] == plain["errors"], f"{where} the user sees new error messages"
    found, usual = (seen["notes"].splitlines() for seen in (hooked, plain))
    same(found, usual, f"{where} what commands, hooks and `history` report", ordered=True)


def test_journal_is_exact_and_unnoticed(sandbox, after, seed):
    assert (after / "journal.bash").is_file(), "there is no journal.bash"
    dice = Dice(seed)
    typist = (Path(__file__).parent / "private/typist.py").read_text()
    for count in (1, 14):
        sessions = [draw(dice) for _ in range(count)]
        keys = [(rc, [one for entries, _ in steps for one in entries]) for rc, steps in sessions]
        folder = plant(sandbox, {"typist.py": typist}, user="dev")
        ran = sandbox.run(
            "python3 typist.py", user="dev", cwd=folder, input=json.dumps(keys), timeout=110
        )
        assert not ran.exit_code, f"the shell hung or ended: {ran.stderr[-200:]}"
        for session, line in zip(sessions, ran.stdout.splitlines(), strict=True):
            check(*session, *json.loads(line))
