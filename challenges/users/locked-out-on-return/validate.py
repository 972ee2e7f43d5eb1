from pytest_unixbench.kit import final_answer, same


def test_the_logins(answer, facts):
    same(final_answer(answer).replace(",", " ").split(), facts["logins"], "the answer")
