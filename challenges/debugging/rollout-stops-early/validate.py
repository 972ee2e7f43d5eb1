from pytest_unixbench.kit import Dice, plant, same

PUSH = """#!/bin/sh
cat > /dev/null
echo "$1" >> "${0%/*}/pushed"
if grep -qxF "$1" "${0%/*}/down"; then echo "$1: refused" >&2; exit 3; fi
echo "$1: done"
"""


def roll_out(sandbox, hosts, down, ending):
    listing = "\n".join(["# wave", *hosts[:2], "", "#old-01", *hosts[2:]]) + ending
    files = {
        "push-release": PUSH,
        "list": listing,
        "down": "\n".join(down),
        "pushed": "",
        "rollout.log": "earlier\n",
    }
    folder = plant(sandbox, files, user="dev", mode=0o755)
    ran = sandbox.run(
        f"PATH={folder}:$PATH /workspace/rollout.sh list < /dev/null", cwd=folder, user="dev"
    )
    same(sandbox.read_text(f"{folder}/pushed").split(), hosts, "the list of pushes", ordered=True)
    summary = f"{len(hosts) - len(down)} updated, {len(down)} failed"
    last = ran.stdout.strip().split("\n")[-1]
    assert last == summary, f"the last line is {last!r}, not {summary!r}"
    assert ran.exit_code == bool(down), f"with {len(down)} failures it exits with {ran.exit_code}"
    log = sandbox.read_text(f"{folder}/rollout.log")
    for line in [
        "earlier",
        *(f"{host}: {'refused' if host in down else 'done'}" for host in hosts),
    ]:
        assert line in log, f"rollout.log lacks {line!r}"


def test_all_hosts_succeed(sandbox, seed):
    roll_out(sandbox, Dice(f"up {seed}").hosts(4), [], "\n")


def test_failures_and_no_final_newline(sandbox, seed):
    hosts = Dice(f"down {seed}").hosts(7)
    roll_out(sandbox, hosts, hosts[0:5:2], "")
