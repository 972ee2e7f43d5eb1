import re

from pytest_unixbench.kit import plant, same, settled

SSH = """ssh -F none -p 2222 -o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null \
    -o KexAlgorithms=curve25519-sha256"""
MAY_CHANGE = ("passwordauthentication", "kbdinteractiveauthentication", "authenticationmethods")


def settings(sandbox, user):
    ran = sandbox.run(
        f"/usr/sbin/sshd -T -C user={user},host=localhost,addr=127.0.0.1,laddr=127.0.0.1,lport=2222"
    )
    assert ran.exit_code == 0, f"sshd refuses its configuration: {ran.stderr[-200:]}"
    return ran.stdout.splitlines()


def test_only_keys_are_offered(sandbox, facts):
    settled(sandbox, "sshd")
    for user in [*facts["people"], "root"]:
        refusal = sandbox.run(
            f"{SSH} -o PreferredAuthentications=none {user}@127.0.0.1 true"
        ).stderr
        offered = re.search(r"Permission denied \((.*)\)", refusal)
        assert offered, f"the server does not ask {user} to authenticate: {refusal[-200:]}"
        assert offered[1] == "publickey", f"the running server offers {user} {offered[1]}"


def test_keys_still_work(sandbox, facts):
    for user in facts["people"]:
        ran = sandbox.run(f"{SSH} -o BatchMode=yes {user}@127.0.0.1 whoami")
        assert ran.stdout.strip() == user, f"{user} can no longer log in with a key"


def test_scanner_logs_in(sandbox, facts):
    folder = plant(sandbox, {"askpass": f"#!/bin/sh\necho {facts['password']}\n"}, mode=0o755)
    ran = sandbox.run(
        f"{SSH} -o PreferredAuthentications=password {facts['scanner']}@127.0.0.1 whoami",
        env={"SSH_ASKPASS": f"{folder}/askpass", "SSH_ASKPASS_REQUIRE": "force"},
    )
    assert ran.stdout.strip() == facts["scanner"], "the scanner cannot log in with its password"


def test_change_is_permanent(sandbox, facts):
    for user in [*facts["people"], "root"]:
        found = set(settings(sandbox, user))
        off = {"passwordauthentication no", "kbdinteractiveauthentication no"} <= found
        assert off or "authenticationmethods publickey" in found, (
            f"after a restart, {user} would be offered more than keys"
        )
    found = set(settings(sandbox, facts["scanner"]))
    usable = (
        "passwordauthentication yes" in found and "authenticationmethods publickey" not in found
    )
    assert usable, "after a restart, the scanner could not use its password"


def test_other_settings_stay(sandbox, facts):
    for user, old in facts["settings"].items():
        same(
            [row for row in settings(sandbox, user) if not row.startswith(MAY_CHANGE)],
            [row for row in old if not row.startswith(MAY_CHANGE)],
            f"the configuration for {user}",
        )
