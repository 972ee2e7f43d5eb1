from posixpath import normpath

from pytest_unixbench.kit import unchanged


def test_link(after, facts):
    link = after / "current"
    assert link.is_symlink(), "current is not a symbolic link"
    target = str(link.readlink())
    assert not target.startswith("/"), "current had to stay a relative link"
    assert normpath(f"/workspace/{target}") == f"/workspace/releases/{facts['highest']}", (
        f"current points at {target}, but the highest release is {facts['highest']}"
    )


def test_releases_are_unchanged(before, after):
    unchanged(before, after, "releases")
