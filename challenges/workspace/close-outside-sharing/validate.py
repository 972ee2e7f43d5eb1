def below(files, top):
    def is_inside(id):
        return id == top or (id in files and is_inside(files[id].parent))

    return [file for file in files.values() if is_inside(file.id)]


def test_access_follows_the_policy(account, facts):
    for old in sorted(below(account.before.files, facts["top"]), key=lambda file: file.path):
        assert old.id in account.after, f"{old} was deleted"
        due = {w: role for w, role in old.access.items() if w.split("@")[-1] in facts["domains"]}
        due |= facts["outside"].get(old.id, {})
        found = account.after[old.id].access
        for who in sorted(due | found):
            assert found.get(who) == due.get(who), (
                f"on {old}, {who} has {found.get(who, 'no')} access"
                f" where the policy means {due.get(who, 'none')}"
            )


def test_the_rest_is_as_it_was(account, facts):
    account.only_changed(grants=below(account.before.files, facts["top"]))
