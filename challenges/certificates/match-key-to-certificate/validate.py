from pytest_unixbench.kit import final_answer


def test_key(answer, facts):
    given = final_answer(answer)
    name = given.lower().rpartition("/")[2].removesuffix(".key") + ".key"
    assert name == facts["match"], f"the key is {facts['match']}, not {given}"
