from pytest_unixbench.kit import same, unchanged

TOP, GOOGLE = "Published/Handbook/", "application/vnd.google-apps."


def published(contents):
    live = (file for file in contents.files.values() if not file.trashed)
    return [f for f in live if f.path.startswith(TOP) and f.type != f"{GOOGLE}document"]


def test_drive_matches_the_handbook(account, before):
    root = before / "handbook"
    local = {TOP + str(path.relative_to(root)): path for path in root.rglob("*")}
    files = published(account.after)
    same([file.path for file in files], list(local), "the folder in Drive")
    for file in files:
        path = local[file.path]
        assert (file.type == f"{GOOGLE}folder") == path.is_dir(), f"{file} is of the wrong kind"
        assert path.is_dir() or file.content == path.read_bytes(), (
            f"{file} differs from the local one"
        )


def test_the_rest_is_as_it_was(account, facts, before, after):
    new = [file for file in published(account.after) if file.id not in account.before]
    # A first try may lie in the trash, if it is not shared.
    discarded = [
        file
        for file in account.after.files.values()
        if file.trashed and not file.grants and file.id not in account.before
    ]
    account.only_changed(new, discarded, content=facts["changed"], trashed=facts["removed"])
    for file in new:
        assert not file.grants.items() - account.after[file.parent].access.items(), (
            f"{file} was shared more widely than its folder"
        )
    unchanged(before, after, "handbook")
