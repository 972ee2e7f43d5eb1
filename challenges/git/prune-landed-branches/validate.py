def branches(after):
    """Each local branch's commit. A loose reference overrides a packed one."""
    packed, heads = after / "shop/.git/packed-refs", after / "shop/.git/refs/heads"
    tips = {}
    for line in packed.read_text().splitlines() if packed.exists() else []:
        commit, is_branch, name = line.partition(" refs/heads/")
        if is_branch:
            tips[name] = commit
    for path in heads.rglob("*"):
        if path.is_file():
            tips[str(path.relative_to(heads))] = path.read_text().strip()
    return tips


def test_landed_branches_are_gone(after, facts):
    left = sorted(branches(after).keys() & set(facts["landed"]))
    assert not left, f"these branches have landed, but were not deleted: {', '.join(left)}"


def test_the_others_are_where_they_were(after, facts):
    tips = branches(after)
    for name, commit in facts["tips"].items():
        if name not in facts["landed"]:
            assert tips.get(name) == commit, f"{name} had to stay, but was deleted or moved"
