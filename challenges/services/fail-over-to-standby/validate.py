import json
from pathlib import Path

from pytest_unixbench.kit import unchanged

CLIENT = (Path(__file__).parent / "private/client.py").read_text()


def ctl(sandbox, action, name):
    ran = sandbox.run(["bash", "/workspace/bin/ctl", action, name], user="web", timeout=60)
    assert ran.exit_code == 0, f"`ctl {action} {name}` failed: {ran.output}"


def check(sandbox, facts, when, server, *groups):
    ran = sandbox.run(["python3", "-", *groups], input=CLIENT, timeout=100)
    assert ran.exit_code == 0, f"{when}, nginx does not answer: {ran.stderr[-100:]}"
    for request, reply in json.loads(ran.stdout).items():
        expected = dict(facts["replies"][request])
        servers = [server] * len(expected.pop("reached"))
        assert reply["reached"] == servers, (
            f"{when}, {request} reached {reply['reached']}, and should reach {servers}"
        )
        for part, value in expected.items():
            assert reply[part] == value, (
                f"{when}, {request} gives the {part} {reply[part]!r:.200}, not {value!r:.200}"
            )


def test_only_the_configuration_has_changed(before, after):
    unchanged(before, after, "bin/app.py", "bin/ctl", "ports", "www/sorry.html", "www/slow.html")


def test_nothing_changes_while_the_primary_runs(sandbox, facts):
    check(sandbox, facts, "with the primary running", "primary", "ordinary", "crashing", "slow")


def test_the_standby_covers_a_deploy(sandbox, facts):
    ctl(sandbox, "stop", "primary")
    try:
        check(sandbox, facts, "with the primary stopped", "standby", "ordinary", "crashing", "slow")
    finally:
        ctl(sandbox, "start", "primary")
    check(sandbox, facts, "with the primary started again", "primary", "ordinary")


def test_it_survives_a_restart(sandbox, facts):
    ctl(sandbox, "stop", "nginx")
    ctl(sandbox, "start", "nginx")
    check(sandbox, facts, "after a restart of nginx", "primary", "ordinary", "crashing")
    ctl(sandbox, "stop", "primary")
    check(sandbox, facts, "after a restart, with the primary stopped", "standby", "ordinary")
