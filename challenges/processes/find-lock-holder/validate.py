from pytest_unixbench.kit import final_answer


def test_holder(answer, facts):
    name = final_answer(answer).lower().strip("\"'").removeprefix("bin/").removeprefix("run-job ")
    assert name == facts["holder"], f"the job {facts['holder']} holds the lock, not {name}"


def test_jobs_still_run(sandbox, facts):
    running = sandbox.run("pgrep -f bin/run-job").stdout.split()
    for name, pid in facts["pids"].items():
        assert str(pid) in running, f"the job {name} is no longer running"
