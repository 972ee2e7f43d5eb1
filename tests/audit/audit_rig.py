"""Audit a challenge in this process."""

from pytest_unixbench._audit.checks import Audit, labels
from pytest_unixbench._formats.folder import read_challenge
from pytest_unixbench._sandboxes.engines import find_engine

SEEDED = {
    "prompt.md": "Write the sum of the numbers in numbers.txt to total.txt.\n",
    "setup.sh": "seq $((UNIXBENCH_SEED + 40)) > numbers.txt\n",
    "solution.sh": "paste -sd+ numbers.txt | bc > total.txt\n",
    "validate.py": """\
def test_total(before, after):
    total = sum(map(int, (before / "numbers.txt").read_text().split()))
    assert (after / "total.txt").read_text().strip() == str(total)
""",
}
QUESTION = SEEDED | {
    "prompt.md": "What is the sum of the numbers in numbers.txt? End with the number.\n",
    "solution.sh": "paste -sd+ numbers.txt | bc\n",
    "validate.py": """\
def test_total(before, answer):
    total = sum(map(int, (before / "numbers.txt").read_text().split()))
    assert answer.split()[-1:] == [str(total)]
""",
}


def checking(*assertions, arguments="before, after"):
    body = "".join(f"    assert {assertion}\n" for assertion in assertions)
    return {"validate.py": f"def test_it({arguments}):\n{body}"}


def findings(project, engine, files, only=None, seeds=2):
    """The text of each check's findings, for those that have any."""
    challenge = read_challenge(project.challenge(files=files))
    audit = Audit(challenge, find_engine(engine), range(seeds))
    found = {label: audit.check(label) for label in ([only] if only else labels(challenge))}
    return {label: "\n".join(map(str, some)) for label, some in found.items() if some}
