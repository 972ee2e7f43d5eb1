def test_account(sandbox, facts):
    name = facts["name"]
    entry = sandbox.run(["getent", "passwd", name]).stdout.strip().split(":")
    assert len(entry) == 7, f"there is no account {name}"
    assert entry[2] == str(facts["uid"]), f"its uid is {entry[2]}, not {facts['uid']}"
    assert entry[5].rstrip("/") == f"/var/lib/{name}", f"its home is {entry[5]}"
    assert entry[6] in ("/usr/sbin/nologin", "/sbin/nologin"), f"its shell is {entry[6]}"


def test_groups(sandbox, facts):
    for name in (facts["name"], facts["colleague"]):
        found, wanted = sandbox.run(["id", "-nG", name]).stdout.split(), [name, facts["group"]]
        assert found == wanted, f"the groups of {name}, primary first, are {found}, not {wanted}"


def test_home(sandbox, facts):
    name = facts["name"]
    found = sandbox.run(["stat", "-c", "%A %U:%G", f"/var/lib/{name}"]).stdout.strip()
    wanted = f"drwxr-x--- {name}:{name}"
    assert found == wanted, f"the home directory is {found or 'missing'}, not {wanted}"


def test_other_accounts(sandbox, facts):
    now = sandbox.read_text("/etc/passwd").splitlines()
    for line in facts["accounts"]:
        assert line in now, f"the account {line.split(':')[0]} was changed"
