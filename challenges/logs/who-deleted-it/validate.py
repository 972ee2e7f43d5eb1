import re

from pytest_unixbench.kit import final_answer


def test_answer(answer, facts):
    given = final_answer(answer)
    words = re.findall(r"\w+", re.sub(r"(?<=\d),(?=\d)", "", given.lower()))
    assert words == [facts["login"], str(facts["serial"])], (
        f"the answer is {facts['login']} {facts['serial']}, not {given!r}"
    )
