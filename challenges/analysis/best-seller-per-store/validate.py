import csv

from pytest_unixbench.kit import lines, same


def test_best_sellers(after, facts):
    rows = list(csv.reader(lines(after / "best-sellers.csv")))
    assert rows[:1] == [["store", "product", "units"]], (
        "best-sellers.csv does not start with the header"
    )
    same(rows[1:], facts["best"], "best-sellers.csv")
