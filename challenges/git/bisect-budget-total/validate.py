import re

from pytest_unixbench.kit import final_answer


def test_commit(answer, facts):
    named = re.findall(r"\b[0-9a-f]{6,40}\b", final_answer(answer).lower())
    assert named, "the answer has no commit hash"
    for commit in named:
        assert facts["culprit"].startswith(commit), f"it was {facts['culprit']:.10}, not {commit}"
