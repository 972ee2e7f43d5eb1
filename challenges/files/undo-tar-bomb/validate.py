from pathlib import PurePosixPath


def files(folder):
    return {str(path.relative_to(folder)): path for path in folder.rglob("*") if not path.is_dir()}


def test_the_theme_is_whole(before, sandbox):
    # The second unpacking left a backup beside each of the theme's files, and beside no other.
    mixed = files(before)
    wanted = {name: path for name, path in mixed.items() if f"{name}.~1~" in mixed}
    theme = sandbox.snapshot("/home/dev/theme")
    found = files(theme)
    for name, path in wanted.items():
        assert name in found, f"~/theme lacks {name}"
        assert found[name].read_bytes() == path.read_bytes(), f"{name} is not the theme's version"
        assert found[name].stat().st_mode == path.stat().st_mode, f"{name} has another mode"
    folders = {str(parent) for name in wanted for parent in PurePosixPath(name).parents}
    for path in theme.rglob("*"):
        name = str(path.relative_to(theme))
        assert name in wanted or name in folders, f"~/theme/{name} was not in the archive"
