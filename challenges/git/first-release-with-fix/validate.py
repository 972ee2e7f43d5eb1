from pytest_unixbench.kit import final_answer


def test_release(answer, facts):
    given = final_answer(answer)
    version = given.lower().removeprefix("v")
    assert f"v{version}" == facts["release"], f"the release is {facts['release']}, not {given}"
