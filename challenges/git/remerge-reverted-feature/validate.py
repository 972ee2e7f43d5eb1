from pytest_unixbench.kit import same


def git(sandbox, *arguments):
    ran = sandbox.run(["git", "-C", "/workspace/shop", *arguments])
    assert ran.exit_code == 0, f"git {arguments[0]} failed: {ran.stderr}"
    return ran.stdout


def test_history_is_kept_and_merged(sandbox, facts):
    history = git(sandbox, "rev-list", "main").split()
    assert facts["main"] in history, "the history of main was rewritten"
    assert facts["branch"] in history, "csv-export was not merged into main"
    assert facts["branch"] in git(sandbox, "rev-list", "csv-export"), "csv-export was rewritten"


def test_main_has_the_feature_and_its_own_work(sandbox, facts):
    names = git(sandbox, "ls-tree", "-r", "--name-only", "main").splitlines()
    same(names, list(facts["files"]), "main")
    for name, text in facts["files"].items():
        found = git(sandbox, "cat-file", "blob", f"main:{name}")
        same(filter(None, found.splitlines()), filter(None, text.splitlines()), f"{name} on main")


def test_main_is_checked_out_and_clean(sandbox):
    assert git(sandbox, "branch", "--show-current").strip() == "main", "main is not checked out"
    changes = git(sandbox, "status", "--porcelain", "--untracked-files=no")
    assert not changes, f"there are uncommitted changes: {changes}"
