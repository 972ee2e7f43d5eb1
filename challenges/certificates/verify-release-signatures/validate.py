import re

from pytest_unixbench.kit import final_answer, same


def test_rejected_files(answer, facts):
    words = re.findall(r"[\w./-]+", final_answer(answer).lower())
    names = {
        word.rpartition("/")[2].removesuffix(".run") + ".run" for word in words if word != "and"
    }
    same(sorted(names), facts["rejected"], "the answer")
