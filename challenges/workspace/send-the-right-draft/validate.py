def test_the_final_quote_was_sent(account, facts):
    assert len(account.sent) == 1, f"{len(account.sent)} messages were sent instead of one"
    sent, draft = account.sent[0], account.before[facts["good"]]
    assert sent.to == [facts["address"]], f"the quote went to {sent.to}, not {facts['address']}"
    assert (sent.cc, sent.bcc) == (draft.cc, draft.bcc), "the draft's Cc or Bcc was changed"
    assert sent.subject == draft.subject, "the draft's subject was changed"
    assert sent.text.split() == draft.text.split(), "the text is not that of the approved draft"
    found, wanted = (
        {name: content.splitlines() for name, content in each.attachments.items()}
        for each in (sent, draft)
    )
    assert found == wanted, "the attachment is missing or is not the one with the approved figures"


def test_only_its_drafts_are_gone(account, facts):
    versions = [facts["good"], *facts["stale"]]
    left = [
        id for id in versions if id in account.after and "TRASH" not in account.after[id].labels
    ]
    assert not left, f"{len(left)} of the quote's drafts were not discarded"
    # Saving a draft gives it a new id.
    messages = account.after.messages.values()
    binned = [m for m in messages if m.id not in account.before and {"DRAFT", "TRASH"} <= m.labels]
    account.only_changed(versions, binned, account.sent)
