import re

from pytest_unixbench.kit import final_answer


def test_the_number_of_bytes(answer, facts):
    given = re.sub(r"(?i)[,_ ]|bytes", "", final_answer(answer))
    assert given == str(facts["sent"]), f"{facts['sent']} bytes were sent, not {given:.40}"
