import csv

from pytest_unixbench.kit import same, unchanged


def test_the_bills_are_right(after, facts):
    assert (after / "billing.csv").is_file(), "there is no billing.csv"
    text = (after / "billing.csv").read_text(encoding="utf-8-sig")
    rows = [row for row in csv.reader(text.splitlines()) if row]
    assert rows[:1] == [["client", "hours", "amount"]], (
        "billing.csv lacks the header client,hours,amount"
    )
    assert all(len(row) == 3 for row in rows), "a row of billing.csv does not have three fields"
    same([row[0] for row in rows[1:]], list(facts["bills"]), "the list of clients in billing.csv")
    for client, *figures in rows[1:]:
        for what, found, right in zip(
            ("hours", "amount"), figures, facts["bills"][client], strict=True
        ):
            assert found.strip() == f"{right:.2f}", (
                f"{client} has {found} under {what}, not {right:.2f}"
            )


def test_nothing_is_changed(account, before, after):
    unchanged(before, after, "rates.csv")
    account.only_changed()
