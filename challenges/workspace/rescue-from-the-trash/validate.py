def test_the_quote_is_back(account, facts):
    old = account.before[facts["quote"]]
    assert old.id in account.after, f"{old} was deleted for good"
    new = account.after[old.id]
    assert not new.trashed, f"{old}, the client's latest quote, is still in the trash"
    assert new.parent == facts["reopened"], f"the quote is at {new.path}, not in Clients/Reopened"


def test_the_rest_is_as_it_was(account, facts):
    account.only_changed(trashed=facts["quote"], parent=facts["quote"])
