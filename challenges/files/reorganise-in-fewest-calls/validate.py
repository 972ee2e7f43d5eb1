from collections import Counter
from pathlib import PurePosixPath
from posixpath import dirname, normpath

from pytest_unixbench.kit import lines, same, unchanged

FOLDER = "a folder"


def calls(after, facts):
    assert (after / "plan.txt").is_file(), "there is no plan.txt"
    for line in lines(after / "plan.txt"):
        call, *paths = line.split()
        assert len(paths) == {"mkdir": 1, "rmdir": 1, "rename": 2}.get(call), (
            f"{line[:80]!r} is not a call"
        )
        paths = [normpath(path) for path in paths]
        volume = paths[0].split("/")[0]
        inside = volume in facts["enough"] and all(p.startswith(f"{volume}/") for p in paths)
        assert inside, f"{line!r} is not within one volume"
        yield line, volume, call, paths


def carry_out(tree, line, call, paths):
    """`tree` gives, for each path, FOLDER or the path at which that file began."""
    old, new = paths[0], paths[-1]
    is_empty_folder = tree.get(new) == FOLDER and not any(p.startswith(f"{new}/") for p in tree)
    assert tree.get(dirname(new)) == FOLDER, f"{line!r} fails: {dirname(new)} is no folder by then"
    if call == "mkdir":
        assert new not in tree, f"{line!r} fails: the name is taken"
        tree[new] = FOLDER
    elif call == "rmdir":
        assert is_empty_folder, f"{line!r} fails: that is not an empty folder"
        del tree[new]
    else:
        assert old in tree, f"{line!r} fails: {old} does not exist by then"
        assert not new.startswith(f"{old}/"), f"{line!r} fails: it moves a folder into itself"
        free = new == old or new not in tree or (is_empty_folder and tree[old] == FOLDER)
        assert free, f"{line!r} fails or loses a file: {new} is in the way"
        moved = [path for path in tree if f"{path}/".startswith(f"{old}/")]
        tree.update({new + path.removeprefix(old): tree.pop(path) for path in moved})


def listing(root):
    names = {str(path.relative_to(root)): path.is_dir() for path in root.rglob("*")}
    return {name: FOLDER if is_folder else name for name, is_folder in names.items()}


def test_the_plan_gives_the_new_layout(before, after, facts):
    tree, wanted = listing(before / "volumes"), {}
    for line, _, call, paths in calls(after, facts):
        carry_out(tree, line, call, paths)
    for old, new in map(str.split, lines(before / "moves.tsv")):
        wanted |= {new: old} | {str(up): FOLDER for up in PurePosixPath(new).parents[:-1]}
    same(tree, wanted, "after the plan, volumes/")


def test_the_plan_is_shortest(after, facts):
    for volume, used in Counter(volume for _, volume, _, _ in calls(after, facts)).items():
        enough = facts["enough"][volume]
        assert used <= enough, f"the volume {volume} takes {used} calls, and {enough} will do"


def test_the_volumes_are_untouched(before, after):
    unchanged(before, after, "volumes")
    same(listing(after / "volumes"), listing(before / "volumes"), "volumes/ had to stay, but")
