import re

from pytest_unixbench.kit import final_answer, unchanged


def test_bytes(answer, facts):
    given = final_answer(answer)
    numbers = re.findall(r"\d+", re.sub(r"(?<=\d)[, _](?=\d{3})|\(.*\)", "", given))
    assert numbers == [str(facts["freed"])], (
        f"{facts['freed']} bytes would be freed, but the answer was {given!r:.80}"
    )


def test_nothing_was_deleted(before, after):
    unchanged(before, after, "backup")
