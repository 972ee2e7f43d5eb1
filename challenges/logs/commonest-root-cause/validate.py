from pytest_unixbench.kit import final_answer


def test_the_cause_and_its_count(answer, facts):
    given = final_answer(answer).replace(",", " ").split()
    assert given == facts["answer"].split(), f"the answer is {facts['answer']}"
