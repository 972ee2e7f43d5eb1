import re

from pytest_unixbench.kit import final_answer


def test_count(answer, facts):
    given = final_answer(answer)
    assert re.findall(r"\d+", given) == [str(facts["idle"])], (
        f"{facts['idle']} members took out no loan in 2024, but the answer was {given!r:.80}"
    )
