import re
from posixpath import basename, splitext

from pytest_unixbench.kit import same, tree


def test_every_file_is_there_once(before, after):
    same(tree(after / "docs").values(), tree(before / "docs").values(), "the content of docs")


def test_names_follow_the_rules(before, after, facts):
    contents = tree(before / "docs")
    places = {content: name for name, content in tree(after / "docs").items()}
    for group in facts["groups"]:
        unnumbered = []
        for old, clean in group:
            new = places.get(contents[old])
            assert new, f"{old!r} was lost"
            stem, extension = map(re.escape, splitext(clean))
            assert re.fullmatch(rf"{stem}(-\d+)?{extension}", new), f"{old!r} ended up as {new!r}"
            if new == clean:
                unnumbered.append(old)
        names = [old for old, _ in group]
        assert len(unnumbered) == 1, f"of {names}, exactly one had to go without a number"
        valid = [old for old, clean in group if basename(old) == basename(clean)]
        assert not valid or unnumbered[0] in valid, (
            f"{unnumbered[0]!r} took the name of a file that needed no change"
        )


def test_windows_accepts_every_name(after):
    seen = set()
    for path in (after / "docs").rglob("*"):
        name = str(path.relative_to(after))
        assert not re.search(r'[<>:"\\|?*]|[. ]$', name), f"Windows would refuse {name!r}"
        assert name.lower() not in seen, f"{name!r} differs from another name only in case"
        seen.add(name.lower())
