import csv
import io

from pytest_unixbench.kit import same, unchanged


def test_copy(after, facts):
    text = (after / "for-printer.csv").read_text().removeprefix("\ufeff")
    rows = [row for row in csv.reader(io.StringIO(text, newline=None)) if row]
    same(rows, facts["rows"], "for-printer.csv", ordered=True)


def test_original_is_unchanged(before, after):
    unchanged(before, after, "customers.csv")
