from pytest_unixbench.kit import lines, same


def test_exactly_the_exposed_accounts_are_listed(after, facts):
    assert (after / "exposed.txt").is_file(), "there is no exposed.txt"
    listed = {line.strip() for line in lines(after / "exposed.txt")}
    same(sorted(listed), facts["exposed"], "exposed.txt")
