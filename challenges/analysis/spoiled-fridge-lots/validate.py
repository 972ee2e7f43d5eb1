from pytest_unixbench.kit import same


def test_exactly_the_spoiled_lots_are_listed(after, facts):
    listed = set((after / "destroy.txt").read_text().split())
    same(sorted(listed), facts["spoiled"], "the list of lots to destroy")
