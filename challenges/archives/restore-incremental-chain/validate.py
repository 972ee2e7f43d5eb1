from pytest_unixbench.kit import same, tree, unchanged


def test_files(after, facts):
    expected = {path: text.encode() for path, text in facts["files"].items()}
    same(tree(after / "restored/docs"), expected, "restored/docs")


def test_backups_are_unchanged(before, after):
    unchanged(before, after, "backups")
