from pytest_unixbench.kit import same, tree, unchanged


def test_the_new_release(after, facts):
    wanted = {name: text.encode() for name, text in facts["files"].items()}
    same(tree(after / "relay-2.0"), wanted, "relay-2.0")


def test_the_rest_is_unchanged(before, after):
    unchanged(before, after, "patches", "relay-1.4")
