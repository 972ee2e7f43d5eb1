import re

from pytest_unixbench.kit import final_answer


def numbers(text):
    return [int(number) for number in re.findall(r"\d+", text)]


def test_peak(answer, facts):
    given, expected = final_answer(answer), f"{facts['seats']} at {facts['first']}"
    with_seconds = [*numbers(expected), 0]
    assert numbers(given) in (numbers(expected), with_seconds), (
        f"the peak was {expected}, but the answer was {given!r:.80}"
    )
