from pytest_unixbench.kit import same


def test_exactly_the_exposed_keys_are_listed(after, facts):
    listed = set((after / "rotate.txt").read_text().split())
    same(sorted(listed), facts["exposed"], "the list of keys to rotate")
