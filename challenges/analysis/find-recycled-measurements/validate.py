import re

from pytest_unixbench.kit import final_answer


def named(answer):
    return set(re.findall(r"\d{4}-\d\d-\d\d", final_answer(answer)))


def test_every_fake_is_named(answer, facts):
    found = named(answer)
    missed = [f"{day} ({method})" for day, method in facts["fakes"].items() if day not in found]
    assert not missed, f"fakes were missed: {', '.join(missed)}"


def test_no_genuine_sheet_is_named(answer, facts):
    accused = sorted(named(answer) - set(facts["fakes"]))
    assert not accused, f"{len(accused)} genuine sheets were named, such as {accused[0]}"
