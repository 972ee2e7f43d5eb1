"""Play one case from the files beside this one: steps, each with what must hold."""

import json
import re
import time
from pathlib import Path

import yaml
from shell_rig import PATIENCE, until

HERE = Path(__file__).parent
IN_STEP = {"command": 'echo sync-""42', "expect_output": "sync-42", "expect_exit": 0}


def read_cases(file):
    return [
        {
            "name": name,
            "steps": [*({"command": s} if isinstance(s, str) else s for s in steps), IN_STEP],
        }
        for name, steps in yaml.safe_load((HERE / file).read_text()).items()
    ]


CASES = json.loads((HERE / "cases.json").read_text())
HARDER_CASES = read_cases("harder_cases.yaml")
SANDBOX_CASES = read_cases("sandbox_cases.yaml")


def play(shell, case):
    steps = case["steps"]
    for step, following in zip(steps, [*steps[1:], {}], strict=True):
        time.sleep(step.get("pause_before", 0))
        if late := step.get("expect_late"):
            until(lambda late=late: late in shell.late_output)
        timeout = step.get("timeout", 0.3) if step.get("expect_blocked") else PATIENCE
        if step.get("expect_waiting") or (following.get("is_input") and timeout >= 1):
            timeout = PATIENCE
        if step.get("is_input"):
            result = shell.send(step["command"] + "\n", timeout)
        else:
            result = shell.run(step["command"], timeout)
        check(step, result)
        if result.status == "running" and not following.get("is_input"):
            assert shell.interrupt().restarted == step.get("expect_restart_to_end", False), step


def check(step, result):
    output, context = result.output.strip(), (step, result)
    if step.get("expect_blocked"):
        assert result.status == "running", context
    else:
        assert result.status == ("exited" if step.get("expect_shell_exit") else "done"), context
    if "expect_waiting" in step:
        assert result.waiting == step["expect_waiting"], context
    if "expect_output" in step:
        assert output == step["expect_output"], context
    if "expect_contains" in step:
        assert step["expect_contains"] in result.output, context
    if "expect_absent" in step:
        assert step["expect_absent"] not in output, context
    if "expect_regex" in step:
        assert re.search(step["expect_regex"], output), context
    if "expect_exit" in step:
        assert result.exit_code == step["expect_exit"], context
    if step.get("expect_rejected"):
        assert result.exit_code, context
    if "expect_late" in step:
        assert step["expect_late"] in result.late_output, context
        assert step["expect_late"] not in output, context
    assert "__ub" not in result.late_output, context
    if step is IN_STEP:
        assert result.late_output == "", context
    assert result.restarted == step.get("expect_restarted", False), context
