from pytest_unixbench.kit import unchanged


def test_modes(before, after):
    for old in [before / "site", *(before / "site").rglob("*")]:
        name = str(old.relative_to(before))
        expected = 0o755 if old.is_dir() or name.endswith(".sh") else 0o644
        mode = (after / name).stat().st_mode & 0o7777
        assert mode == expected, f"{name} has mode {mode:o}, not {expected:o}"


def test_content_is_unchanged(before, after):
    unchanged(before, after, "site")
