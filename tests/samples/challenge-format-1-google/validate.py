def test_the_bill_is_starred(account, facts):
    assert "STARRED" in account.after[facts["bill"]].labels, "the bill has no star"
    account.only_changed(labels=facts["bill"])
