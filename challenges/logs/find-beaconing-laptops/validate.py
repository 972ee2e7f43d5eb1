import re

from pytest_unixbench.kit import final_answer


def named(answer):
    return {f"lt-{number}" for number in re.findall(r"\d+", final_answer(answer))}


def test_every_infected_laptop_is_named(answer, facts):
    found = named(answer)
    missed = [f"{name} ({kind})" for name, kind in facts["infected"].items() if name not in found]
    assert not missed, f"infected laptops were missed: {', '.join(missed)}"


def test_no_clean_laptop_is_named(answer, facts):
    accused = sorted(named(answer) - set(facts["infected"]))
    assert not accused, f"{len(accused)} clean laptops were named, such as {accused[0]}"
