from pytest_unixbench.kit import lines

# In a fresh repository, where none of the agent's settings or replacements apply.
ROBOT = """set -e; export HOME=$(mktemp -d); cd; git init -q --template= .
    echo /workspace/fleet/.git/objects > .git/objects/info/alternates
    git checkout -q --detach "$RELEASE"
    git -c user.name=Robot -c user.email=robot@example.com cherry-pick -m 1 $PICKS"""


def test_picks(after, facts, sandbox):
    commits, picks = facts["commits"], []
    for line in lines(after / "picks.txt"):
        matches = [name for name in commits[1:] if name.startswith(line.split()[0])]
        assert len(matches) == 1, f"{line!r:.60} does not name one commit in release..main"
        picks += matches
    assert picks == sorted(set(picks), key=commits.index), "the list is not oldest first"
    assert set(facts["fixes"]) <= set(picks), "the list lacks one of the fixes"
    assert len(picks) <= facts["fewest"], (
        f"the list has {len(picks)} commits, where {facts['fewest']} are enough"
    )
    ran = sandbox.run(ROBOT, env={"RELEASE": commits[0], "PICKS": " ".join(picks)}, timeout=110)
    assert ran.exit_code == 0, f"the robot gave up: {ran.stderr[:200]}"


def test_branches_have_not_moved(facts, sandbox):
    tips = sandbox.run("git -C /workspace/fleet rev-parse release main").stdout.split()
    assert tips == [facts["commits"][0], facts["commits"][-1]], "release or main has moved"
