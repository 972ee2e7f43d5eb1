from pytest_unixbench.kit import final_answer


def test_the_file(answer, facts):
    named = final_answer(answer).strip("\"'")
    assert named == facts["path"], f"relay-check reads {facts['path']}, not {named!r:.100}"
