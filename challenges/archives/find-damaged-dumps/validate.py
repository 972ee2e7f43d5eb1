import re

from pytest_unixbench.kit import final_answer, same


def test_names(answer, facts):
    names = re.findall(r"\w+\.sql\.\w+", final_answer(answer).lower())
    same(set(names), facts["damaged"], "the list of damaged dumps")
