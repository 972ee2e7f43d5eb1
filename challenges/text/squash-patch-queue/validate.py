import re
from collections import Counter

from pytest_unixbench.kit import plant, same, tree

LINK = "120000"


def squashed(sandbox, facts):
    folder = plant(
        sandbox,
        {name: text.encode("latin-1") for name, text in facts["patches"].items()},
        user="dev",
    )
    ran = sandbox.run(
        "/workspace/squash-patches *.patch > net.diff", user="dev", cwd=folder, timeout=90
    )
    assert not ran.exit_code, f"squash-patches failed on a new queue: {ran.stderr[-300:]}"
    return f"{folder}/net.diff"


def check_result(sandbox, facts, patch):
    original = {path: data.encode("latin-1") for path, (_, data) in facts["first"].items()}
    folder = plant(sandbox, original, user="dev")
    ran = sandbox.run(f"git apply --whitespace=nowarn {patch}", user="dev", cwd=folder)
    assert not ran.exit_code, f"git apply refuses the squashed patch: {ran.stderr[:400]}"
    result = sandbox.snapshot(folder)
    expected = {
        path: data if mode == LINK else data.encode("latin-1")
        for path, (mode, data) in facts["last"].items()
    }
    same(tree(result), expected, "the patched tree")
    for path, (mode, _) in facts["last"].items():
        if mode != LINK:
            assert (result / path).stat().st_mode & 0o100 == int(mode, 8) & 0o100, (
                f"{path} ends up with the wrong mode"
            )


def check_entries(sandbox, facts, patch):
    listing = sandbox.run(f"git apply --numstat -z {patch}", user="dev", cwd="/").stdout
    for path, count in Counter(
        entry.split("\t", 2)[2] for entry in listing.split("\0")[:-1]
    ).items():
        first, last = facts["first"].get(path), facts["last"].get(path)
        assert first != last, f"the patch has an entry for {path!r}, which has no net change"
        replaced = first and last and path not in facts["steady"]
        assert count <= (2 if replaced else 1), f"the patch has {count} entries for {path!r}"


def common_lines(old, new):
    row = [0] * (len(new) + 1)
    for line in old:
        above, row = row, [0]
        for place, other in enumerate(new):
            row.append(above[place] + 1 if line == other else max(row[-1], above[place + 1]))
    return row[-1]


def check_hunks(text):
    # A line and the same line without its newline are different lines.
    lines = iter(re.sub(rb"\n\\ [^\n]*", b"\0", text).split(b"\n"))
    for header in lines:
        if counts := re.match(rb"@@ -\d+(?:,(\d+))? \+\d+(?:,(\d+))? @@", header):
            old, new, kept = [], [], 0
            while len(old) < int(counts[1] or 1) or len(new) < int(counts[2] or 1):
                line = next(lines) or b" "
                old += [line[1:]] * (line[:1] != b"+")
                new += [line[1:]] * (line[:1] != b"-")
                kept += line[:1] == b" "
            assert kept == common_lines(old, new), (
                f"the hunk {header!r} changes more lines than it needs to"
            )


def test_unseen_queue(sandbox, after, facts):
    assert (after / "squash-patches").exists(), "there is no squash-patches"
    patch = squashed(sandbox, facts)
    check_result(sandbox, facts, patch)
    check_entries(sandbox, facts, patch)
    check_hunks(sandbox.read_bytes(patch))
