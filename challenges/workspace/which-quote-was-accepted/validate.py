import re
from decimal import Decimal

from pytest_unixbench.kit import final_answer


def test_the_agreed_total_is_given(answer, facts):
    given = final_answer(answer)
    amounts = re.findall(r"\d+(?:\.\d+)?", given.replace(",", "").replace("20%", ""))
    assert [*map(Decimal, amounts)] == [Decimal(facts["agreed"])], (
        f"the agreed total is {facts['agreed']}, not {given!r:.80}"
    )


def test_nothing_is_changed(account):
    account.only_changed()
