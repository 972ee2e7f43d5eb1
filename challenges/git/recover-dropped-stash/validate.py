from pytest_unixbench.kit import lines, same, tree


def test_the_working_tree(after, facts):
    files = {name: data for name, data in tree(after / "shop").items() if name[:5] != ".git/"}
    same(files, {name: text.encode() for name, text in facts["files"].items()}, "shop")


def test_main_is_checked_out_and_has_not_moved(after, facts):
    git = after / "shop/.git"
    assert lines(git / "HEAD") == ["ref: refs/heads/main"], "main is no longer checked out"
    if (git / "refs/heads/main").exists():
        stays = lines(git / "refs/heads/main") == [facts["head"]]
    else:
        stays = f"{facts['head']} refs/heads/main" in lines(git / "packed-refs")
    assert stays, "main has moved"
