from pytest_unixbench.kit import lines, same, unchanged


def test_notes(after, facts):
    same(lines(after / "notes.md"), facts["notes"], "notes.md", ordered=True)


def test_changelog_is_unchanged(before, after):
    unchanged(before, after, "CHANGELOG.md")
