import json
from pathlib import Path

from pytest_unixbench.kit import Dice, plant

PROGRAMS = {path.name: path.read_text() for path in Path(__file__).parent.glob("private/*.py")}


def check(sandbox, signals, status):
    folder = plant(sandbox, PROGRAMS, user="dev", mode=0o755)
    args = ["--queue", "slow lane", "*"]
    ran = sandbox.run(
        ["python3", "supervisor.py", *args],
        user="dev",
        cwd=folder,
        env={"SIGNALS": " ".join(signals), "STATUS": str(status)},
        timeout=115,
    )
    assert ran.exit_code == 0, f"run-worker.sh could not be run: {ran.stderr[-200:]}"
    found = json.loads(ran.stdout)
    assert "args" in found, "the wrapper did not start the program in $WORKER"
    assert found["args"] == args, f"the worker got the arguments {found['args']}, not {args}"
    assert found["input"] == "job 1\n", "the worker no longer gets the wrapper's standard input"
    assert "output" in found["output"], "the worker's output no longer reaches the supervisor"
    wanted = [*signals, "spool intact"]
    assert found["events"] == wanted, (
        f"by the time the wrapper ended, the worker had seen {found['events']}, not {wanted}"
    )
    assert found["status"] == status, (
        f"the worker exited with {status}, the wrapper with {found['status']}"
    )
    assert not found["left"], "the spool folder was left behind"


def test_worker_ends_by_itself(sandbox, seed):
    # A status above 128 need not mean that a signal interrupted the wrapper.
    check(sandbox, [], Dice(seed).randint(130, 140))


def test_stop(sandbox):
    check(sandbox, ["SIGTERM"], 0)


def test_reloads_then_stop(sandbox, seed):
    check(sandbox, ["SIGHUP", "SIGHUP", "SIGTERM"], Dice(seed).randint(2, 99))
