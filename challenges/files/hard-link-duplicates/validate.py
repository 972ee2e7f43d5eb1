from itertools import combinations

from pytest_unixbench.kit import unchanged


def access(path):
    return f"{path.stat().st_mode & 0o7777:o} {path.owner()}:{path.group()}"


def test_content_is_unchanged(before, after):
    unchanged(before, after, "builds")


def test_modes_and_owners_are_unchanged(before, after, facts):
    for group in facts["groups"]:
        for name in group:
            old, new = access(before / name), access(after / name)
            assert new == old, f"{name} went from {old} to {new}"


def test_copies_are_linked(after, facts):
    for first, *others in facts["groups"]:
        for other in others:
            assert (after / first).samefile(after / other), f"{first} and {other} are still copies"


def test_nothing_else_is_linked(after, facts):
    for one, other in combinations([group[0] for group in facts["groups"]], 2):
        assert not (after / one).samefile(after / other), f"{one} and {other} had to stay separate"
