from pytest_unixbench.kit import final_answer


def test_the_sku(answer, facts):
    assert final_answer(answer).upper() == facts["sku"], f"the faulty record is {facts['sku']}"
