import re

from pytest_unixbench.kit import final_answer


def test_median(answer, facts):
    given = final_answer(answer)
    numbers = re.findall(r"\d+(?:\.\d+)?", re.sub(r",(?=\d{3})|\(.*\)", "", given))
    assert list(map(float, numbers)) == [facts["median"]], (
        f"the median is {facts['median']:g} seconds, but the answer was {given!r:.80}"
    )
