from pytest_unixbench.kit import tree


def test_content(before, after, facts):
    for name, old in tree(before / "project").items():
        expected = bytes.fromhex(facts["expected"].get(name, old.hex()))
        found = (after / "project" / name).read_bytes()
        assert found == expected, (
            f"project/{name} holds {found!r:.300}, but should hold {expected!r:.300}"
        )


def test_modes_are_unchanged(before, after):
    for name in tree(before / "project"):
        old, new = ((side / "project" / name).stat().st_mode for side in (before, after))
        assert new == old, f"the mode of project/{name} changed"
