import re
from pathlib import PurePosixPath
from posixpath import normpath

from pytest_unixbench.kit import lines, same

ENTRY = re.compile(r"(u|user|g|group|m|mask|o|other):([\w-]*):([rwx-]+)")


def name_of(kind, name, facts):
    known = not name or name.isdigit() or name in facts["known"].get(kind, ())
    assert known, f"{name[:40]!r} is not a user or group of this machine"
    return facts["numbers"].get(kind, {}).get(name, name)


def permissions(before, after, facts):
    assert (after / "permissions.txt").is_file(), "there is no permissions.txt"
    found = {}
    for line in lines(after / "permissions.txt"):
        assert len(line.split()) == 3, f"{line[:80]!r} is not GROUP ACL PATH"
        (group, text, path), acl = line.split(), {}
        for entry in text.split(","):
            match = ENTRY.fullmatch(entry)
            assert match, f"{entry[:60]!r} is not an ACL entry as in the example"
            acl[match[1][0], name_of(match[1][0], match[2], facts)] = set(match[3]) - {"-"}
        assert all((kind, "") in acl for kind in "ugo"), f"setfacl would refuse the list of {path}"
        masked = [rights for (kind, name), rights in acl.items() if name or kind == "g"]
        acl.setdefault(("m", ""), set().union(*masked))
        found[normpath(path).removeprefix("/workspace/")] = name_of("g", group, facts), acl
    paths = [str(path.relative_to(before)) for path in (before / "vault").rglob("*")]
    same(list(found), paths, "permissions.txt")
    return found


def permits(group, acl, user, rights, facts):
    """The kernel's check. With an empty mask it goes by the mode alone."""
    mask, own = acl["m", ""], [name for name, members in facts["groups"].items() if user in members]
    matching = [acl["g", ""]] if group in own else []
    if mask and ("u", user) in acl:
        matching = [acl["u", user]]
    elif mask:
        matching += [acl["g", name] for name in own if ("g", name) in acl]
    return any(set(rights) <= granted for granted in [m & mask for m in matching] or [acl["o", ""]])


def test_access_is_the_same(before, after, facts):
    found = permissions(before, after, facts)
    for path in found:
        gates = [found[str(up)] for up in PurePosixPath(path).parents[:-2]]
        for user in facts["groups"]["staff"]:
            reaches = all(permits(*gate, user, "x", facts) for gate in gates)
            today = facts["needs"].get(path, {}).get(user, "")
            for rights in ["r", "w", "rw", "x"] if path in facts["needs"] else ["r", "w"]:
                now = reaches and permits(*found[path], user, rights, facts)
                assert now == (rights in today), (
                    f"{user} {'gains' if now else 'loses'} {rights} on {path}"
                )


def test_the_entries_are_fewest(before, after, facts):
    found = permissions(before, after, facts)
    for share, enough in facts["enough"].items():
        lists = [acl for path, (_, acl) in found.items() if f"{path}/".startswith(f"{share}/")]
        used = sum(bool(name) for acl in lists for _, name in acl)
        assert used <= enough, f"{share} has {used} named entries, and {enough} will do"
