import re

from pytest_unixbench.kit import final_answer, same


def test_readers(answer, facts):
    named = set(re.findall(r"[a-z]+", final_answer(answer).lower())) - {"and"}
    same(sorted(named), facts["readers"], "the list of readers")
