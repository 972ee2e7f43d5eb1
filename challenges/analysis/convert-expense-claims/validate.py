import csv
from decimal import Decimal

from pytest_unixbench.kit import lines, same


def test_amounts(after, facts):
    rows = list(csv.reader(lines(after / "owed.csv")))
    assert rows[:1] == [["employee", "eur"]], "owed.csv does not start with the header"
    same([row[0] for row in rows[1:]], facts["cents"].keys(), "owed.csv")
    for employee, amount in rows[1:]:
        expected = Decimal(facts["cents"][employee]) / 100
        assert Decimal(amount) == expected, f"{employee} is owed {expected:.2f}, not {amount}"
