import shlex

import pytest
from loopback_model import bash, reply

from pytest_unixbench._reports.atif import trajectory
from pytest_unixbench._reports.attempt import rerun_command
from pytest_unixbench._reports.results_table import node_id
from pytest_unixbench._reports.scores import scores
from pytest_unixbench._runs.saved import SavedRun


@pytest.mark.slow
def test_the_report_names_pytests_tests_and_its_command_reruns_one(
    project, model_server, bubblewrap
):
    project.challenge()
    model_server.play_each(bash("echo 41 > out.txt"), reply("Done."))
    options = ["--model=lab/m:free", f"--api-base={model_server.url}", f"--sandbox={bubblewrap}"]
    options += ["--attempts=2", "--challenge-seed=5", "--temperature=0", "--max-time=30"]
    output = project.pytest("challenges", "--run-dir=first", *options).stdout
    [row] = scores([first := SavedRun.read(project.path / "first")])
    attempt = row.attempts[1]
    assert f"FAILED {node_id(attempt)} " in output
    assert "echo 41 &gt; out.txt" in (first.path / "report.html").read_text(encoding="utf-8")
    document = trajectory(attempt, attempt.result)
    assert [step["source"] for step in document["steps"]] == ["system", "user", "agent", "agent"]
    assert document["agent"]["version"] != "unknown"

    project.pytest(*shlex.split(rerun_command(attempt))[1:], "--run-dir=again")
    [again] = scores([SavedRun.read(project.path / "again")])
    assert [(result.seed, result.outcome) for result in again.results] == [(6, "failed")]
    assert again.settings == row.settings | {"challenge_seed": 6}
