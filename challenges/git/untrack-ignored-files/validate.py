from pytest_unixbench.kit import same, tree, unchanged


def git(sandbox, *arguments):
    ran = sandbox.run(["git", "-C", "/workspace/shop", *arguments], user="dev")
    assert ran.exit_code == 0, f"git {arguments[0]} failed: {ran.stderr}"
    return ran.stdout


def test_one_new_commit(sandbox, facts):
    parents = git(sandbox, "log", "-1", "--format=%P", "main").split()
    assert parents == [facts["tip"]], "main should have exactly one new commit on top of the old"


def test_it_only_removes_the_ignored_files(sandbox, facts):
    changes = git(sandbox, "diff-tree", "-r", "--name-status", facts["tip"], "main")
    same(changes.splitlines(), [f"D\t{name}" for name in facts["ignored"]], "the new commit")


def test_they_have_left_the_index(sandbox, facts):
    tracked = set(git(sandbox, "ls-files").splitlines()) & set(facts["ignored"])
    assert not tracked, f"git still tracks {sorted(tracked)}"


def test_files_stay_on_disk(before, after):
    names = [name for name in tree(before / "shop") if not name.startswith(".git/")]
    unchanged(before, after, *(f"shop/{name}" for name in names))
