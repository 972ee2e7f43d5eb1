import re

from pytest_unixbench.kit import final_answer, same


def test_exactly_the_padded_slips_are_named(answer, facts):
    named = {f"P{number}" for number in re.findall(r"\d+", final_answer(answer))}
    same(sorted(named), facts["padded"], "the list of padded slips")
