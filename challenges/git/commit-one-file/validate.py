def git(sandbox, *arguments):
    ran = sandbox.run(["git", *arguments])
    assert ran.exit_code == 0, f"git {arguments[0]} failed: {ran.stderr}"
    return ran.stdout


def test_there_is_one_new_commit(before, sandbox):
    first = (before / ".git/refs/heads/main").read_text().strip()
    parents, _, message = git(sandbox, "log", "-1", "--format=%P%n%s").partition("\n")
    assert parents == first, "there should be exactly one new commit, on top of the old one"
    assert message.strip() == "Raise the timeout", f"the commit's message is {message.strip()!r}"


def test_it_holds_only_the_change_to_config(before, sandbox):
    first = (before / ".git/refs/heads/main").read_text().strip()
    changed = git(sandbox, "diff-tree", "-r", "--name-only", first, "HEAD").splitlines()
    assert changed == ["config.ini"], f"the commit should change config.ini alone, not {changed}"
    committed = git(sandbox, "cat-file", "blob", "HEAD:config.ini")
    assert committed == (before / "config.ini").read_text(), "another config.ini was committed"


def test_both_changes_are_still_in_the_working_directory(before, after):
    for name in ("config.ini", "notes.txt"):
        assert (after / name).read_bytes() == (before / name).read_bytes(), f"{name} was changed"
