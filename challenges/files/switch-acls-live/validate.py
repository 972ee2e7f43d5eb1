import re
from functools import cache
from posixpath import normpath

from pytest_unixbench.kit import lines, unchanged

ENTRY = re.compile(r"(u|user|g|group|m|mask|o|other):([\w-]*):([rwx-]+)")


@cache
def parse(text):
    entries = {}
    for entry in text.split(","):
        match = ENTRY.fullmatch(entry)
        assert match, f"{entry[:60]!r} is not an ACL entry as wanted.txt spells them"
        entries[match[1][0], match[2]] = set(match[3]) - {"-"}
    assert all((kind, "") in entries for kind in "ugo"), f"setfacl would refuse {text[:200]}"
    masked = [rights for (kind, name), rights in entries.items() if name or kind == "g"]
    entries.setdefault(("m", ""), set().union(*masked))
    return entries


@cache
def rights(text, user):
    """Everything belongs to root:root. Linux passes over a list whose mask is empty."""
    entries = parse(text)
    for key in ("u", user), ("g", "staff"):
        if key in entries and entries["m", ""]:
            return entries[key] & entries["m", ""]
    return entries["o", ""]


def allowed(paths, lists, users):
    return {
        (user, right, path)
        for path, nodes in paths.items()
        for user in users
        if all("x" in rights(lists[node], user) for node in nodes[:-1])
        for right in rights(lists[nodes[-1]], user)
    }


def steps_by_share(after, facts):
    assert (after / "plan.txt").is_file(), "there is no plan.txt"
    share_of = {path: name for name, share in facts["shares"].items() for path in share["paths"]}
    steps = {name: [] for name in facts["shares"]}
    for number, line in enumerate(lines(after / "plan.txt"), 1):
        text, _, path = line.partition(" ")
        path = normpath(path.strip()).removeprefix("/workspace/")
        assert path in share_of, f"step {number} does not name a path of wanted.txt"
        steps[share_of[path]].append((number, text, path))
    return steps


def test_the_plan_is_safe_and_complete(after, facts):
    for name, steps in steps_by_share(after, facts).items():
        share, users = facts["shares"][name], facts["users"]
        paths, lists = share["paths"], dict(share["old"])
        first, last = allowed(paths, lists, users), allowed(paths, share["new"], users)
        for number, text, path in steps:
            lists[paths[path][-1]] = text
            now = allowed(paths, lists, users)
            for verb, wrong in ("gains", now - first - last), ("loses", (first & last) - now):
                assert not wrong, "at step {}, {} {verb} {} on {}".format(
                    number, *min(wrong), verb=verb
                )
        for path, text in share["new"].items():
            assert parse(lists[path]) == parse(text), f"{path} does not end up as wanted"


def test_the_plan_is_shortest(after, facts):
    for name, steps in steps_by_share(after, facts).items():
        enough = facts["shares"][name]["steps"]
        assert len(steps) <= enough, f"shares/{name} takes {len(steps)} steps, and {enough} will do"


def test_the_shares_are_untouched(before, after, sandbox, facts):
    unchanged(before, after, "shares")
    lists = sandbox.run("find shares | LC_ALL=C sort | xargs getfacl", cwd="/workspace").stdout
    assert lists.strip() == facts["lists"].strip(), "the access lists were to stay for now"
