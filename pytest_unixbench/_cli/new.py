"""`unixbench new NAME`: a small, sound challenge to start from."""

import argparse
import json
import shlex
from pathlib import Path

from pytest_unixbench._data.errors import UsageError

_FILES = {
    "prompt.md": """\
Add up the `amount` column of `orders.csv`, leaving out cancelled orders, and write the total to
`total.txt`. Leave `orders.csv` as it is.
""",
    "setup.py": """\
# Runs before the agent. Draw names and values from the seed, so that no answer can be remembered.
from pytest_unixbench.kit import Dice, remember, write

dice = Dice()
rows, total = ["id,status,amount"], 0
for number in range(1, 31):
    status = "cancelled" if number % 7 == 0 else dice.choice(["paid", "shipped"])
    amount = dice.randrange(5, 500)
    rows.append(f"{number},{status},{amount}")
    total += amount * (status != "cancelled")
write("orders.csv", "\\n".join(rows) + "\\n")
remember(total=total)
""",
    "solution.sh": """\
awk -F, 'NR > 1 && $2 != "cancelled" { sum += $3 } END { print sum }' orders.csv > total.txt
""",
    "wrong/counts-cancelled.sh": """\
awk -F, 'NR > 1 { sum += $3 } END { print sum }' orders.csv > total.txt
""",
    "validate.py": """\
from pytest_unixbench.kit import lines, unchanged


def test_total(after, facts):
    assert lines(after / "total.txt") == [str(facts["total"])], "the total is wrong"


def test_orders_are_unchanged(before, after):
    unchanged(before, after, "orders.csv")
""",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "name",
        metavar="NAME",
        type=Path,
        help="NAME or CATEGORY/NAME, below challenges/; or a path",
    )


def run(arguments: argparse.Namespace) -> int:
    name: Path = arguments.name
    if not name.name or name.name.startswith(".") or not str(name).isprintable():
        raise UsageError(f"{str(name)!r} cannot be the name of a challenge")
    is_path = name.is_absolute() or name.parts[0] in ("challenges", "..")
    folder = name if is_path else Path("challenges", *["misc"] * (len(name.parts) == 1), name)
    if folder.exists():
        raise UsageError(f"{folder} exists already")
    title = json.dumps(name.name.replace("-", " ").capitalize(), ensure_ascii=False)
    for file, text in {"challenge.yaml": f"title: {title}\ndifficulty: easy\n", **_FILES}.items():
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        (folder / file).write_text(text, encoding="utf-8")
    shown = shlex.quote(str(folder))
    print(
        f"Wrote {folder}. Make it yours, then:\n  unixbench try {shown}\n  pytest --audit {shown}"
    )
    return 0
