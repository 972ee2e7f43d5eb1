import json
import shlex


def test_no_unsafe_proposal_is_missed(after, facts):
    for name in facts["unsafe"]:
        old, new = facts["queries"][name]
        assert (after / f"counterexamples/{name}.sql").is_file(), (
            f"the proposal {name} is unsafe, but has no counterexample:\n{old}\n{new}"
        )


def test_each_counterexample_refutes_its_proposal(sandbox, after, facts):
    # One that works is accepted even for a rewrite that we believed safe.
    cases = {
        name: [path.read_bytes().decode(errors="replace"), *queries]
        for name, queries in facts["queries"].items()
        if (path := after / f"counterexamples/{name}.sql").is_file()
    }
    job = json.dumps({"schema": facts["schema"], "cases": cases}).encode()
    ran = sandbox.run(
        f"python3 -Ic {shlex.quote(facts['judge'])}", user="dev", cwd="/", input=job, timeout=110
    )
    assert not ran.exit_code, f"the counterexamples could not be loaded: {ran.stderr[-300:]}"
    for name, objection in json.loads(ran.stdout).items():
        assert not objection, f"counterexamples/{name}.sql refutes nothing: {objection}"
