from pathlib import Path

from pytest_unixbench.kit import Dice, plant

FARM = Path(__file__).parent / "private" / "farm.sh"
PRUNE = '/workspace/prune-pool pool.git "$NAME"'
OBJECTS = "git -C pool.git cat-file --batch-all-objects --batch-check='%(objectname)'"
OUTSIDE = "find . -path ./pool.git -prune -o -type f ! -name '.*' -exec cksum {} + | sort | cksum"
SMALL_FARM = """set -e; git init -q --bare --template= pool.git; git init -q --template= "$NAME/a/b"
    echo unused | git -C pool.git hash-object -w --stdin
    echo "$PWD/pool.git/objects" > "$NAME/a/b/.git/objects/info/alternates"; cd "$NAME/a/b"
    echo one > file; git add file; git -c user.name=A -c user.email=a@example.com commit -qm One
"""
OBSTACLES = {
    "a borrower has lost a tree": "rm -f .git/objects/$(git rev-parse HEAD: | sed 's,..,&/,')",
    "a borrower's index is damaged": "truncate -s 30 .git/index",
    "a borrower's branch is damaged": "echo garbage > .git/refs/heads/topic",
    "a folder under ROOT cannot be read": "chmod 0 ..",
}


def new_folder(sandbox, seed):
    """Gives a function that runs commands there."""
    folder = plant(sandbox, {"log": ""}, user="dev")
    env = {"NAME": " ".join(Dice(seed).words(2)), "HOME": folder}
    return lambda command: sandbox.run(command, user="dev", cwd=folder, env=env, timeout=500)


def test_pruning(sandbox, seed):
    run = new_folder(sandbox, seed)
    run(SMALL_FARM)
    assert run(PRUNE).exit_code == 0, "prune-pool failed on a pool with one plain borrower"
    assert not run(OBJECTS).stdout, "prune-pool left an object that nobody uses"

    run = new_folder(sandbox, seed)
    built = run(FARM.read_text())
    assert built.exit_code == 0, f"the test repositories could not be made: {built.stdout[-300:]}"
    outside = run(OUTSIDE).stdout
    pruned = run(PRUNE)
    assert pruned.exit_code == 0, f"prune-pool failed on sound repositories: {pruned.output[-300:]}"
    left = set(run(OBJECTS).stdout.split())
    for verdict, name, why in (line.split(" ", 2) for line in built.stdout.splitlines()):
        if verdict == "keep":
            assert name in left, f"an object was removed that is in use by {why}"
        else:
            assert name not in left, f"an unused object was kept: the one for {why}"
    assert run(OUTSIDE).stdout == outside, "files outside the pool were changed"
    checked = run('git -C pool.git fsck && git -C "$NAME/1" fsck')
    assert checked.exit_code == 0, f"git fsck now finds errors: {checked.stderr[:300]}"

    for obstacle, steps in OBSTACLES.items():
        run = new_folder(sandbox, seed)
        run(SMALL_FARM + steps)
        assert run(PRUNE).exit_code != 0, f"prune-pool did not refuse although {obstacle}"
        assert run(OBJECTS).stdout, f"prune-pool removed objects although {obstacle}"
