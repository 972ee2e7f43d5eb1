import re

from pytest_unixbench.kit import same, unchanged


def subtitles(after):
    text = (after / "talk-cut.srt").read_bytes().decode("utf-8-sig").strip()
    return [[line.strip() for line in block.splitlines()] for block in re.split(r"\n\s*\n", text)]


def test_times_and_text(after, facts):
    same([lines[1:] for lines in subtitles(after)], facts["cues"], "talk-cut.srt", ordered=True)


def test_numbers(after):
    for number, lines in enumerate(subtitles(after), 1):
        assert lines[:1] == [str(number)], f"subtitle {number} does not have that number"


def test_originals_are_unchanged(before, after):
    unchanged(before, after, "talk.srt", "cuts.txt")
