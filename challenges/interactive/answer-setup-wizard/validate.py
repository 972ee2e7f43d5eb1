import json

from pytest_unixbench.kit import same


def test_the_settings(after, facts):
    assert (after / "scanner.json").is_file(), "the wizard saved no scanner.json"
    same(json.loads((after / "scanner.json").read_text()), facts["settings"], "scanner.json")
