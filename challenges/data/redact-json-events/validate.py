import json
from contextlib import suppress

from pytest_unixbench.kit import lines, same, unchanged


def leaves(value, path=""):
    """Each value by its path, also inside strings of JSON, whose layout is free."""
    if isinstance(value, str) and value.lstrip().startswith(("{", "[")):
        with suppress(ValueError):
            return leaves(json.loads(value), f"{path}(as JSON)")
    if value and isinstance(value, dict):
        children = {f"{path}.{key}": child for key, child in value.items()}
    elif value and isinstance(value, list):
        children = {f"{path}[{index}]": child for index, child in enumerate(value)}
    else:
        return {path: value}
    return {
        key: leaf for place, child in children.items() for key, leaf in leaves(child, place).items()
    }


def test_events(after, facts):
    found, expected = lines(after / "redacted.jsonl"), facts["events"]
    assert len(found) == len(expected), (
        f"redacted.jsonl has {len(found)} lines for {len(expected)} events"
    )
    for number, (line, event) in enumerate(zip(found, expected, strict=True), 1):
        same(leaves(json.loads(line)), leaves(json.loads(event)), f"event {number}")


def test_original_is_unchanged(before, after):
    unchanged(before, after, "events.jsonl")
