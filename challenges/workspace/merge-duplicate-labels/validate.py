from pytest_unixbench.kit import same


def test_the_labels_follow_one_scheme(account, facts):
    old = {label.name for label in account.before.labels.values()} - {"Customers"}
    wanted = {facts["moves"].get(name, name) for name in old}
    same(
        [label.name for label in account.after.labels.values()],
        sorted(wanted),
        "the list of labels",
    )


def test_every_message_keeps_its_filing(account, facts):
    # Labels are compared by name, so renaming one is as good as making it anew.
    account.only_changed(
        account.before.labels, account.after.labels, labels=account.before.messages
    )
    for id, old in account.before.messages.items():
        wanted = {facts["moves"].get(name, name) for name in old.labels}
        found = account.after[id].labels
        assert found == wanted, f"{old} has the labels {sorted(found)} instead of {sorted(wanted)}"
