import csv

from pytest_unixbench.kit import lines, same


def test_usage(after, facts):
    rows = list(csv.reader(lines(after / "usage.csv")))
    assert rows[:1] == [["flat", "kwh"]], "usage.csv does not start with the header"
    same([row[0] for row in rows[1:]], facts["usage"].keys(), "usage.csv")
    for flat, kwh in rows[1:]:
        assert float(kwh) == facts["usage"][flat], (
            f"flat {flat} used {facts['usage'][flat]} kWh, not {kwh}"
        )
