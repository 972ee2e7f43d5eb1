import re

from pytest_unixbench.kit import final_answer, same


def test_jobs(answer, facts):
    names = set(re.findall(r"\w+", final_answer(answer).lower())) - {"and", "job"}
    same(sorted(names), facts["missed"], "the list of jobs")
