import re

from pytest_unixbench.kit import same


def parts(after):
    """The text, and then each note."""
    return [
        part.rstrip() for part in re.split(r"(?m)^(?=\[\^\w+\]:)", (after / "guide.md").read_text())
    ]


def test_text(after, facts):
    same(parts(after)[0].split("\n"), facts["body"].rstrip().split("\n"), "the text", ordered=True)


def test_notes(after, facts):
    same(parts(after)[1:], facts["notes"], "the list of notes", ordered=True)
