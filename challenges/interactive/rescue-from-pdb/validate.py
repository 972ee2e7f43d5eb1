import csv

from pytest_unixbench.kit import lines, same


def test_the_results(after, facts):
    assert (after / "results.csv").is_file(), "there is no results.csv"
    wanted = [
        ["sample", "raw", "calibrated"],
        *([str(cell) for cell in row] for row in facts["rows"]),
    ]
    same(csv.reader(lines(after / "results.csv")), wanted, "results.csv", ordered=True)
