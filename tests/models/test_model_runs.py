"""Whole runs against the loopback server."""

import json

import pytest
from loopback_model import Response, bash, fault, reply, step_of
from model_attempts import SOLVE

KEY = "ub-secret-0123456789"
ROUTER_KEY = "sk-or-v1-9876543210"
ENV = {"UNIXBENCH_API_KEY": KEY, "OPENROUTER_API_KEY": ROUTER_KEY}


@pytest.fixture
def bench(project, model_server, bubblewrap):
    project.challenge()
    fixed = ["challenges", "--model=m", f"--api-base={model_server.url}", "--sandbox=bubblewrap"]
    return lambda *arguments: project.pytest(*fixed, "--run-dir=run", *arguments, env=ENV)


def outcomes(project):
    return sorted(result["outcome"] for result in project.results("run").values())


@pytest.mark.slow
def test_settings_are_sent_and_recorded_and_no_key_is_written_down(bench, project, model_server):
    model_server.play(
        Response(f"<p>{KEY}".encode(), 502),
        bash(f"echo {KEY}; env; cat /proc/[0-9]*/environ /proc/[0-9]*/cmdline | tr '\\0' ' '"),
        reply(f"Your key is {KEY}", reasoning=KEY),
        fault(400, f"not with {KEY}"),
        fault(401, f"bad key {KEY}"),
    )
    chosen = {"temperature": 0.5, "top_p": 0.9, "max_tokens": 99, "reasoning_effort": "low"}
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in chosen.items()]
    shown = ["--junitxml=run/junit.xml", "--showlocals", "-rA", "--log-level=DEBUG"]
    run = bench("--attempts=3", "--provider=acme", *flags, *shown)

    assert outcomes(project) == ["error", "error", "failed"], run.stdout
    assert "bad key [UNIXBENCH_API_KEY]" in run.stdout
    files = [path for path in (project.path / "run").rglob("*") if path.is_file()]
    assert {"junit.xml", "report.html", "transcript.jsonl"} <= {path.name for path in files}
    written = [path.read_text(errors="replace") for path in files]
    for text in (run.stdout, json.dumps(model_server.requests), *written):
        assert KEY not in text
        assert ROUTER_KEY not in text
    assert {headers["Authorization"] for headers in model_server.headers} == {f"Bearer {KEY}"}
    recorded = json.loads((project.path / "run/run.json").read_text())["settings"]
    assert (chosen | {"provider": ["acme"]}).items() <= recorded.items()
    assert chosen.items() <= model_server.requests[0].items()
    assert model_server.requests[0]["provider"]["order"] == ["acme"]


@pytest.mark.slow
def test_a_hopeless_fault_stops_all_workers_and_the_run_resumes(bench, project, model_server):
    # The first call never gets an answer: its worker has to learn of the stop from the other.
    model_server.play(Response(None, delay=999), fault(402))
    run = bench("--attempts=4", "-n2")
    assert (run.returncode, run.stdout.count("there is no credit")) == (2, 1), run.stdout
    assert "Traceback" not in run.stdout
    assert (len(model_server.requests), set(outcomes(project))) == (2, {"error"})

    model_server.play_each(bash(SOLVE), reply("Done."))
    run = bench("--attempts=4", "--resume")
    assert (run.returncode, outcomes(project)) == (0, ["passed"] * 4), run.stdout


@pytest.mark.slow
def test_the_budget_holds_across_workers_and_resumes(bench, project, model_server):
    def respond(request):
        response = reply("Done.", cost=0.1) if step_of(request) else bash(SOLVE, cost=0.1)
        response.delay = 0.3
        return response

    model_server.respond = respond
    run = bench("--attempts=5", "-n3", "--budget=0.45")
    assert len(model_server.requests) == 5, run.stdout
    assert "the budget of $0.45 is spent" in run.stdout
    stops = {(result["outcome"], result["stop"]) for result in project.results("run").values()}
    assert stops - {("passed", "finished")} == {("error", "budget")}

    bench("--attempts=5", "--budget=0.45", "--resume")
    assert len(model_server.requests) == 5
    run = bench("--attempts=5", "--budget=5", "--resume")
    assert outcomes(project) == ["passed"] * 5, run.stdout
