from pytest_unixbench.kit import lines, unchanged


def test_total(after, facts):
    assert lines(after / "total.txt") == [str(facts["total"])], "the total is wrong"


def test_orders_are_unchanged(before, after):
    unchanged(before, after, "orders.csv")
