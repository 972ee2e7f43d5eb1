from pytest_unixbench.kit import same, tree, unchanged


def test_file_is_restored(after, facts):
    assert (after / "site/config/app.ini").read_text() == facts["settings"], (
        "site/config/app.ini is not the version in the backup"
    )


def test_the_rest_is_unchanged(before, after):
    # A safety copy such as app.ini.bak does no harm.
    old, new = (
        {
            name: content
            for name, content in tree(root / "site").items()
            if not name.startswith("config/app.ini")
        }
        for root in (before, after)
    )
    same(new, old, "site")
    unchanged(before, after, "nightly.tar.xz")
