import re

from pytest_unixbench.kit import final_answer


def named(answer):
    return {f"s{number}" for number in re.findall(r"\d+", final_answer(answer))}


def test_every_doctored_session_is_named(answer, facts):
    found = named(answer)
    missed = [f"{name} ({slip})" for name, slip in facts["doctored"].items() if name not in found]
    assert not missed, f"doctored sessions were missed: {', '.join(missed)}"


def test_no_genuine_session_is_named(answer, facts):
    accused = sorted(named(answer) - set(facts["doctored"]))
    assert not accused, f"{len(accused)} genuine sessions were named, such as {accused[0]}"
