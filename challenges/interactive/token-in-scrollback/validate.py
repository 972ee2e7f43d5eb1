from pytest_unixbench.kit import final_answer


def test_the_token(answer, facts):
    named = final_answer(answer).strip("\"'").lower()
    assert named == facts["token"], f"production's token is {facts['token']}, not {named!r:.80}"
