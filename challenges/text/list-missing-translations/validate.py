from pytest_unixbench.kit import lines, same, unchanged


def test_list(after, facts):
    same(lines(after / "todo.txt"), facts["todo"], "todo.txt")


def test_catalogue_is_unchanged(before, after):
    unchanged(before, after, "de.po")
