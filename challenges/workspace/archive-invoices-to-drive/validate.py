ARCHIVE = "Accounts/Invoices/"


def live(contents):
    return [file for file in contents.files.values() if not file.trashed]


def test_each_final_invoice_is_filed_once(account, facts):
    for path, content in facts["wanted"].items():
        found = [file for file in live(account.after) if file.path == ARCHIVE + path]
        assert len(found) == 1, f"the archive has {len(found)} files at {path} instead of one"
        assert found[0].content.hex() == content, (
            f"{path} is not that invoice's final version, unaltered"
        )
        assert not found[0].grants, f"{path} was shared, which was not asked for"


def test_superseded_invoices_are_gone(account, facts):
    for id in facts["superseded"]:
        old = account.before[id]
        left = [file.path for file in live(account.after) if file.content == old.content]
        assert not left, f"a superseded invoice is still at {', '.join(left)}"


def test_nothing_else_changed(account, facts):
    paths = {ARCHIVE + path for path in (*facts["wanted"], facts["new"])}
    folders = [file for file in live(account.after) if file.path == ARCHIVE + facts["new"]]
    assert len(folders) == 1, f"{facts['new']} has {len(folders)} folders instead of one"
    assert not folders[0].grants, f"{folders[0]} was shared, which was not asked for"
    # A superseded file may be overwritten, and the copy in the trash restored.
    reusable = [*facts["superseded"], facts["binned"]]
    touched = [
        f for f in account.after.files.values() if f.id in reusable or f.id not in account.before
    ]
    for file in touched:
        assert file.trashed or file.path in paths, f"{file} does not belong there"
    account.only_changed(touched, facts["superseded"])
