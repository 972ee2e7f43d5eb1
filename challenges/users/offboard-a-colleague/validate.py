import runpy
import time
from pathlib import Path

people = runpy.run_path(str(Path(__file__).parent / "private/people.py"))["people"]


def table(sandbox, path):
    rows = (line.split(":") for line in sandbox.read_text(path).splitlines())
    return {row[0]: row for row in rows}


def test_only_the_leaver_is_locked_out(sandbox, seed):
    leaver, *staff, _, _ = people(seed)
    shadow = table(sandbox, "/etc/shadow")
    assert leaver in table(sandbox, "/etc/passwd"), f"the account {leaver} was deleted"
    assert shadow[leaver][1].startswith(("!", "*")), f"the password of {leaver} is not locked"
    expiry = shadow[leaver][7]
    assert expiry.isdigit(), f"the account {leaver} has no expiry date"
    assert int(expiry) * 86_400 <= time.time(), f"the account {leaver} has not expired yet"
    for name in staff:
        assert shadow[name][1].startswith("$6$example$"), f"the password of {name} was changed"
        assert not shadow[name][7], f"the account {name} was expired too"


def test_groups(sandbox, seed):
    leaver, namesake, successor, other, team, project = people(seed)
    for name, groups in {leaver: [], namesake: [team], other: [team], successor: [project]}.items():
        found = sandbox.run(["id", "-nG", name]).stdout.split()
        assert sorted(found) == sorted([name, *groups]), f"{name} is in the groups {found}"


def test_sudo_rules(sandbox, seed):
    leaver, namesake, successor, other, _, _ = people(seed)
    for name, tools in {leaver: [], namesake: ["du"], other: ["du"], successor: ["lsof"]}.items():
        ran = sandbox.run(["sudo", "-l", "-U", name], env={"LC_ALL": "C"})
        found = [line.strip() for line in ran.stdout.splitlines() if line.strip().startswith("(")]
        wanted = [f"(root) NOPASSWD: /usr/bin/{tool}" for tool in tools]
        assert found == wanted, f"sudo lets {name} run {found}, and should let them run {wanted}"


def test_files(sandbox, seed):
    leaver, namesake, successor, other, team, project = people(seed)
    srv, home = sandbox.snapshot("/srv"), sandbox.snapshot(f"/home/{leaver}")
    users, groups = table(sandbox, "/etc/passwd"), table(sandbox, "/etc/group")
    for path, owner, group, mode in [
        (home, leaver, leaver, 0o40755),
        (home / "notes.txt", leaver, team, 0o100600),
        (srv / team, successor, team, 0o42775),
        (srv / team / "Q3 plan.txt", successor, team, 0o100664),
        (srv / team / "publish", successor, team, 0o102755),
        (srv / team / "budget.csv", namesake, team, 0o100664),
        (srv / project, other, project, 0o40775),
        (srv / project / ".env", successor, team, 0o100600),
        (srv / project / "notes", successor, team, 0o120777),
    ]:
        found = path.lstat()
        assert found.st_uid == int(users[owner][2]), f"{path} should belong to {owner}"
        assert found.st_gid == int(groups[group][2]), f"{path} should have the group {group}"
        assert found.st_mode == mode, f"{path} should still have the mode {mode & 0o7777:o}"
        if path.is_file():
            assert path.read_text() == f"{path.name}\n", f"the content of {path} was changed"
