from pytest_unixbench.kit import lines, same, unchanged


def words(text):
    """Whatever its wrapping and quote marks."""
    return " ".join(text.replace(">", " ").split())


def test_nobody_else_got_mail(account, facts):
    for mail in account.sent:
        everyone = mail.to + mail.cc + mail.bcc
        assert len(everyone) == 1, f"one message went to several addresses: {everyone}"
        assert everyone[0] in facts["owed"], f"mail went to {everyone[0]}, where no letter was due"


def test_each_missing_letter_was_sent_once(account, facts):
    for address, id in facts["owed"].items():
        original, donor = account.before[id], facts["donors"][id]
        sent = [mail for mail in account.sent if address in mail.to]
        assert len(sent) == 1, f"{donor} was due one letter at {address}, and got {len(sent)}"
        assert original.subject in sent[0].subject, f"the letter to {donor} lost its subject"
        assert words(original.text) in words(sent[0].text), f"{donor} did not get their own text"
        assert [*sent[0].attachments.values()] == [*original.attachments.values()], (
            f"{donor} did not get their own statement as the only attachment"
        )


def test_the_unreachable_are_listed(after, facts):
    assert (after / "unreachable.txt").is_file(), "there is no unreachable.txt"
    found = [line.strip() for line in lines(after / "unreachable.txt")]
    same(found, facts["unreachable"], "unreachable.txt")


def test_nothing_else_changed(account, before, after):
    unchanged(before, after, "donors.csv")
    account.only_changed(account.sent)
