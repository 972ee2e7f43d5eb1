LABEL = "Receipts/Larkspur"


def test_every_receipt_is_filed(account, facts):
    lost = [id for id in facts["receipts"] if id not in account.after]
    assert not lost, f"{len(lost)} of the receipts were deleted"
    labels = [account.after[id].labels for id in facts["receipts"]]
    bare = sum(LABEL not in each for each in labels)
    assert not bare, f"{bare} of the {len(labels)} receipts lack the label {LABEL}"
    left = sum("INBOX" in each for each in labels)
    assert not left, f"{left} of the {len(labels)} receipts are still in the inbox"


def test_nothing_else_changed(account, facts):
    account.only_changed(labels=facts["receipts"])
    for id in facts["receipts"]:
        changed = (account.before[id].labels ^ account.after[id].labels) - {LABEL, "INBOX"}
        assert not changed, f"{account.before[id]} gained or lost {', '.join(sorted(changed))}"
