def allowed(sandbox, user, target, command):
    return sandbox.run(f"sudo -l -U {user} -u {target} {command}").exit_code == 0


def test_members_may_run_the_commands(sandbox, facts):
    sandbox.run(f"useradd -G {facts['group']} new-starter")
    for user in (facts["member"], "new-starter"):
        for command in facts["commands"]:
            assert allowed(sandbox, user, facts["app"], command), f"{user} may not run {command}"


def test_members_may_run_nothing_more(sandbox, facts):
    user, app = facts["member"], facts["app"]
    others = [f"{command} --all" for command in facts["commands"]]
    others += [
        f"/usr/local/bin/appctl restart {facts['services'][2]}",
        "/usr/local/bin/appctl",
        "/bin/sh",
    ]
    for command in others:
        assert not allowed(sandbox, user, app, command), f"{user} may also run {command}"
    for command in facts["commands"]:
        assert not allowed(sandbox, user, "root", command), f"{user} may run {command} as root"


def test_own_password_is_needed(sandbox, facts):
    listing = sandbox.run(["sudo", "-l", "-U", facts["member"]]).stdout
    for setting in ("NOPASSWD", "!authenticate", " targetpw", " rootpw", " runaspw"):
        assert setting not in listing, (
            f"with {setting.strip()}, sudo does not ask for their password"
        )


def test_other_rights_are_as_they_were(sandbox, facts):
    member, admin, former = facts["member"], facts["admin"], facts["former"]
    assert allowed(sandbox, admin, "root", "/bin/sh"), f"{admin} has lost their sudo rights"
    assert allowed(sandbox, member, "root", "/usr/bin/lsof"), f"{member} may no longer run lsof"
    listing = sandbox.run(["sudo", "-l", "-U", former], env={"LC_ALL": "C"}).output
    assert "not allowed" in listing, f"{former} has gained sudo rights"
