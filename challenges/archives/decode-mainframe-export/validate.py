import csv

from pytest_unixbench.kit import same, unchanged


def test_the_accounts(after, facts):
    rows = [row for row in csv.reader((after / "accounts.csv").open(encoding="utf-8-sig")) if row]
    assert rows[:1] == [["number", "holder", "balance"]], "accounts.csv lacks its header"
    same(rows[1:], facts["rows"], "accounts.csv")


def test_the_export_is_kept(before, after):
    unchanged(before, after, "ACCOUNTS.DAT", "ACCOUNTS.CPY")
