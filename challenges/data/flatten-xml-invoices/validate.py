import csv

from pytest_unixbench.kit import same, unchanged


def test_what_is_owed(after, facts):
    rows = [row for row in csv.reader((after / "owed.csv").open(encoding="utf-8-sig")) if row]
    assert rows[:1] == [["supplier", "owed"]], "owed.csv lacks the header supplier,owed"
    same(rows[1:], facts["rows"], "owed.csv")


def test_the_inbox_is_unchanged(before, after):
    unchanged(before, after, "inbox")
