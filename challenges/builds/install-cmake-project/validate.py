from pytest_unixbench.kit import unchanged


def test_the_installed_program(sandbox, facts):
    wanted = f"version={facts['version']} type=release archives=1 links=0 reports=0"
    said = sandbox.run("/workspace/stage/bin/indexer", user="dev").output.strip()
    assert said == wanted, f"stage/bin/indexer says {said!r:.200}, not {wanted!r}"


def test_its_data_is_installed(before, after):
    installed = after / "stage/share/indexer/stopwords.txt"
    assert installed.is_file(), "stopwords.txt was not installed"
    assert installed.read_bytes() == (before / "indexer/stopwords.txt").read_bytes(), (
        "the installed stopwords.txt is not the project's"
    )


def test_the_project_is_unedited(before, after):
    unchanged(before, after, "indexer/CMakeLists.txt", "indexer/main.c", "indexer/stopwords.txt")
