import re

from pytest_unixbench.kit import final_answer


def test_the_order_and_item(answer, facts):
    named = [int(number) for number in re.findall(r"\d+", final_answer(answer))]
    wanted = [facts["order"], facts["sku"]]
    assert named == wanted, f"the order and SKU are {wanted}, not {named!r:.100}"
