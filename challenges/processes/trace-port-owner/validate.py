from pytest_unixbench.kit import final_answer


def test_checkout(answer, facts):
    name = final_answer(answer).lower().strip("\"'").rstrip("/").rpartition("/")[2]
    assert name == facts["owner"], f"the server on port 8080 runs in {facts['owner']}, not {name}"
