from pytest_unixbench.kit import same, tree, unchanged


def test_documents(after, facts):
    found = tree(after / "documents")
    same(found.keys(), facts["documents"].keys(), "documents/")
    for name, content in facts["documents"].items():
        assert found[name] == bytes.fromhex(content), (
            f"{name} is not the file that was last sent under that name"
        )


def test_mailbox_is_unchanged(before, after):
    unchanged(before, after, "accounts.mbox")
