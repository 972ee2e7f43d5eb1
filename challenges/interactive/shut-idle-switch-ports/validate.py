import json

from pytest_unixbench.kit import same


def test_the_saved_configuration(after, facts):
    same(json.loads((after / "switch.json").read_text()), facts["ports"], "switch.json")
