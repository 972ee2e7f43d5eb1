from pytest_unixbench.kit import lines, same, tree


def test_the_notes(after, facts):
    found = {name: lines(after / "notes" / name) for name in tree(after / "notes")}
    same(found, {name: text.splitlines() for name, text in facts["notes"].items()}, "notes/")
