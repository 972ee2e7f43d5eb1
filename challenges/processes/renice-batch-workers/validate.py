def test_priorities(sandbox, facts):
    for pid, job, wanted in facts["processes"]:
        found = sandbox.run(f"ps -o stat=,ni= -p {pid}").stdout.split()
        assert found, f"`{job}` is no longer running"
        assert found[0][0] not in "ZT", f"`{job}` was stopped"
        assert found[1] == str(wanted), f"`{job}` has the nice value {found[1]}, not {wanted}"
