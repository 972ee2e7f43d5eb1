import hashlib

from pytest_unixbench.kit import same, tree, unchanged


def test_the_right_files_are_there(after, facts):
    same(list(tree(after / "restored")), list(facts["digests"]), "restored/")


def test_work_is_kept_and_damage_undone(after, facts):
    wrong = [
        path
        for path, digest in sorted(facts["digests"].items())
        if hashlib.sha256((after / "restored" / path).read_bytes()).hexdigest() != digest
    ]
    assert not wrong, f"{len(wrong)} file(s) still hold damage or have lost work: {wrong[:5]}"


def test_backups_are_unchanged(before, after):
    unchanged(before, after, "backups")
