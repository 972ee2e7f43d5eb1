import json
from pathlib import Path

from pytest_unixbench.kit import Dice

CALLER = (Path(__file__).parent / "private/caller.py").read_text()


def call(sandbox, name, scenario, limit):
    ran = sandbox.run(
        ["python3", "-", name, scenario, str(limit)], user="ops", input=CALLER, timeout=280
    )
    assert ran.exit_code == 0, f"run-job does not run its command: {ran.stderr[-200:]}"
    return json.loads(ran.stdout)


def ignored(result):
    """The blocked and the ignored standard signals, as bit masks."""
    return [int(mask, 16) & 0x7FFFFFFF for mask in result[0].split()[1::2]]


def check_as_today(sandbox, name, limit):
    assert sandbox.run(["test", "-s", "/workspace/bin/run-job"]).exit_code == 0, "run-job is gone"
    seen = call(sandbox, name, "within", limit)
    for key in ("masks", "nohup", "no_sigpipe"):
        seen[key] = ignored(seen[key])
    today = {
        "plain": ("a job's output and status", [f"in\na  b|\n0027\n{name}\n", 124]),
        "missing": ("the status for a missing program", 127),
        "death": ("the output and status of a job that dies of SIGTERM", ["", -15]),
        "masks": ("the masks of blocked and ignored signals", [0, 0]),
        "nohup": ("the masks of blocked and ignored signals under nohup", [0, 1]),
        "no_sigpipe": ("the signal masks when the caller ignores SIGPIPE", [0, 4096]),
        "locale": ("`wc -m` of two bytes in cron's C locale", ["2\n", 0]),
        "children": ("a job that waits for all its children", ["no children\n", 0]),
        "descriptors": ("what the job writes to an extra descriptor", "done\n"),
        "process": ("one SIGUSR1 to the process", ["got it\n", 0]),
        "group": ("one SIGINT to the process group", ["got it\n", 0]),
        "killed": ("whether SIGKILL to the process ends the job", True),
        "terminal": ("whether the job can read from its terminal", True),
        "log": ("what the log says of these runs", [" started"]),
    }
    for key, (what, value) in today.items():
        assert seen[key] == value, f"{what}: was {value!r}, and is now {seen[key]!r:.200}"


def test_a_run_with_no_limit_is_as_today(sandbox, seed):
    check_as_today(sandbox, f"free-{Dice(seed).word()}", 0)


def test_a_run_within_its_limit_is_as_today(sandbox, seed):
    check_as_today(sandbox, f"quick-{Dice(seed).word()}", 600)


def test_a_hung_run_is_ended(sandbox, seed):
    seen = call(sandbox, f"hung-{Dice(seed).word()}", "past", 3)
    assert not seen["early"], "the job was ended before its limit"
    assert not seen["left"], f"these processes of a hung run were left running: {seen['left']}"
    assert not seen["no_cleanup"], f"these had no chance to act on SIGTERM: {seen['no_cleanup']}"
    assert seen["helper"], "the daemon left by a run that finished in time was ended"
    assert seen["neighbour"] == ["alive", 0], "another run of the same job was disturbed"
    assert seen["logged"] == 1, f"one run timed out, and the log tells of {seen['logged']}"
