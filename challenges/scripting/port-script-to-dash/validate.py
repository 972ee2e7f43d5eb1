import re

from pytest_unixbench.kit import Dice, plant


def lists(seed):
    dice = Dice(seed)
    plain = [f"{word.title()} Oil:{dice.randint(1, 999)}:{dice.word()}" for word in dice.words(3)]
    awkward = [
        "Long Brass Wood Screws:010:100%  of  *",
        "Old Hinges:000:",
        r"Tape:77:see \\files\new\cart: top shelf",
        "Old:5:-n",
    ]
    bad = [r"Nuts\new:12x:recount", "Pins::", "Sand:1234567:", "Wire:-4:"]
    return {
        "good list": "\n".join(["# a comment", "", *dice.shuffled(plain + awkward)]),
        "bad.txt": "\n".join(dice.shuffled(plain + bad)) + "\n",
        "empty.txt": "# nothing yet\n",
    }


def test_it_needs_only_sh(after):
    script = (after / "stock.sh").read_text()
    assert re.match(r"#! ?/bin/sh\b", script), "the first line is not #!/bin/sh"
    code = re.sub(r"(?m)(^|\s)#.*", "", script)
    used = re.search(r"\b(bash|perl|python3?)\b", code)
    assert not used, f"the script uses {used[0]}, which the appliance lacks"


def test_it_behaves_as_before(before, sandbox, seed):
    folder = plant(sandbox, lists(seed) | {"original": (before / "stock.sh").read_bytes()})
    calls = [
        "'good list'",
        "'good list' 'Old *' 'g*' '[S-T]a?e'",
        "bad.txt",
        "empty.txt",
        "gone",
        "",
    ]
    # All of the original's runs come first, so that the port cannot disturb them.
    originals = [sandbox.run(f"bash original {call}", cwd=folder) for call in calls]
    for call, old in zip(calls, originals, strict=True):
        new = sandbox.run(f"/workspace/stock.sh {call}", cwd=folder)
        what = f"`stock.sh {call}`"
        assert new.stdout == old.stdout, f"{what} printed {new.stdout!r}, not {old.stdout!r}"
        assert new.stderr == old.stderr, f"{what} warned {new.stderr!r}, not {old.stderr!r}"
        assert new.exit_code == old.exit_code, (
            f"{what} exited with {new.exit_code}, not {old.exit_code}"
        )
