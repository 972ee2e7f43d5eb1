import re

from pytest_unixbench.kit import final_answer


def test_answer(answer, facts):
    given = final_answer(answer)
    number = re.fullmatch(r"(\d[\d, ]*)(?:\.0+)? ?(?:s|secs?|seconds)?(?: \(.*\))?", given.lower())
    assert number, f"{given!r} is not a number of seconds"
    assert re.sub(r"\D", "", number[1]) == str(facts["seconds"]), (
        f"the shop was unreachable for {facts['seconds']} seconds, not {given}"
    )
