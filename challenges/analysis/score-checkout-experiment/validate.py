import json

from pytest_unixbench.kit import same


def test_counts(after, facts):
    same(json.loads((after / "result.json").read_text()), facts["result"], "result.json")
