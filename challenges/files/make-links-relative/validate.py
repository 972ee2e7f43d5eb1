from posixpath import dirname, join, normpath

from pytest_unixbench.kit import same, tree, unchanged

NEW_HOME = "/opt/some/where/else"


def test_links_survive_a_move(after, facts):
    for name, path in facts["inside"].items():
        link = after / "sdk" / name
        assert link.is_symlink(), f"sdk/{name} is no longer a symbolic link"
        target = str(link.readlink())
        assert normpath(join(NEW_HOME, dirname(name), target)) == normpath(join(NEW_HOME, path)), (
            f"sdk/{name} points at {target}, which after a move does not name the tree's {path}"
        )


def test_the_rest_is_unchanged(before, after, facts):
    old, new = (
        {
            name: content
            for name, content in tree(side / "sdk").items()
            if name not in facts["inside"]
        }
        for side in (before, after)
    )
    same(new, old, "sdk")
    unchanged(before, after, "sdk-cache")
