import re

from pytest_unixbench.kit import final_answer


def test_answer(answer, facts):
    given = final_answer(answer)
    assert re.findall(r"[\w/.]+", given.lower()) == [facts["path"], str(facts["count"])], (
        f"the answer is {facts['path']} {facts['count']}, not {given!r}"
    )
