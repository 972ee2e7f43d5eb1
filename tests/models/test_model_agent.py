"""The model agent, in a real sandbox, against the loopback server."""

import contextlib
import json
import math
import time

import pytest
from loopback_model import Response, bash, fault, reply, step_of
from model_attempts import SOLVE, run_model

from pytest_unixbench import UnixbenchError
from pytest_unixbench._agents import caller

DONE = reply("Done.")
PASSED = ("passed", "finished")
OVERFLOW = fault(400, metadata={"error_type": "context_length_exceeded"})
NO_TOOLS = fault(404, "No endpoints found that support tool use")


@pytest.fixture
def run(project, model_server, bubblewrap, monkeypatch):
    monkeypatch.setattr(caller, "_FIRST_BACKOFF", 0.001)

    def run(*responses, **options):
        if responses:
            model_server.play(*responses)
        return run_model(project, model_server, **options)

    return run


def block(command, tag="bash"):
    return reply(f"```{tag}\n{command}\n```")


def billed_fault(cost):
    return Response({"error": {"code": 502, "message": "lost"}, "usage": {"cost": cost}})


def test_a_conversation(run, model_server):
    details = [{"type": "reasoning.encrypted", "data": "é=="}, {"text": "Hm", "signature": "s"}]
    first = reply(calls=[("bash", {"command": "x=42; seq 20000"})], reasoning_details=details)
    first.body["choices"][0]["message"]["tool_calls"][0]["extra_content"] = {"google": "sign"}
    first.body["provider"] = "Acme"
    summary = reply("I did not run:\n```bash\nrm out.txt\n```", cost=0.004)
    ran = run(first, bash("echo $x > out.txt; false", cost=0.002), summary)

    assert ran.ending == PASSED
    assert ran.commands == ["x=42; seq 20000", "echo $x > out.txt; false"]
    assert [event.usage.cost for event in ran.of("reply")] == [0.001, 0.002, 0.004]
    result = ran.result
    assert (result.steps, result.input_tokens, result.output_tokens) == (3, 300, 30)
    assert result.cost == pytest.approx(0.007)
    assert (ran.of("reply")[0].reasoning, ran.of("reply")[0].provider) == ("Hm", "Acme")
    long, short = ran.texts("observation")
    assert long.startswith("1\n2\n")
    assert long.endswith("\n20000\n[exit code 0]")
    assert "[... 92,893 characters left out ...]" in long
    assert short == "[exit code 1]"

    *earlier, last = model_server.requests
    assert last["messages"][2] == first.body["choices"][0]["message"]
    assert last["messages"][3] == {"role": "tool", "tool_call_id": "call-0", "content": long}
    assert [tool["function"]["name"] for tool in last["tools"]] == ["bash", "type"]
    for request in earlier:  # what a provider's cache needs
        assert request["tools"] == last["tools"]
        assert request["messages"] == last["messages"][: len(request["messages"])]


def test_each_of_parallel_and_malformed_calls_is_answered(run, model_server):
    calls = reply(
        "half \ud800",
        [
            ("bash", {"command": "echo one"}),
            ("bash", '{"command": "echo \ud800'),
            ("bash", "[]"),
            ("bash", {"command": ["ls"]}),
            ("bash<|x|>", {}),
            ("bash", {"command": "echo \0"}),
            ("type", {"text": "x"}),
            ("type", {"keys": [1]}),
            ("bash", {"command": f"{SOLVE} # \ud800", "timeout": "soon"}),
        ],
        reasoning_details=[{"text": "\ud800"}],
    )
    given = calls.body["choices"][0]["message"]["tool_calls"]
    given[1]["id"], given[2]["id"] = "call-0", None
    ran = run(calls, DONE)

    assert ran.ending == PASSED
    expected = ["one", "not a JSON", "not a JSON", "must be a string", "no tool", "NUL"]
    expected += ["No command is running", "list of strings", "[exit code 0]"]
    for words, said in zip(expected, ran.texts("observation"), strict=True):
        assert words in said
    _, _, sent, *answers = model_server.requests[1]["messages"]
    ids = [call["id"] for call in sent["tool_calls"]]
    assert [answer["tool_call_id"] for answer in answers] == list(dict.fromkeys(ids)) == ids
    for call in sent["tool_calls"]:
        assert isinstance(json.loads(call["function"]["arguments"]), dict)
        assert call["function"]["name"].isidentifier()


def test_empty_and_cut_off_replies_are_steps_that_do_not_end_the_attempt(run, model_server):
    ran = run(
        reply(""),
        reply("I will", finish_reason="length"),
        reply(calls=[("bash", '{"command": "ec')], finish_reason="length"),
        reply("Running it.", finish_reason="tool_calls"),
        bash(SOLVE),
        DONE,
    )
    assert (*ran.ending, ran.result.steps) == (*PASSED, 6)
    expected = ["was empty", "cut off", "cut off", "could not be read", "[exit code 0]"]
    for words, said in zip(expected, ran.texts("observation"), strict=True):
        assert words in said
    assert all(m["content"] or m["tool_calls"] for m in model_server.requests[-1]["messages"])


def test_typing_into_and_interrupting_a_command(run):
    ran = run(
        reply(
            calls=[("bash", {"command": "sleep 999", "timeout": 0.1}), ("bash", {"command": "x"})]
        ),
        bash("read -p 'Number? ' n; echo $n > out.txt"),
        reply(calls=[("type", {"keys": ["Any"]}), ("type", {"text": "42", "keys": ["Enter"]})]),
        DONE,
    )
    assert ran.ending == PASSED
    expected = ["still running", "Not run", "was interrupted", "no key is named", "[exit code 0]"]
    for words, said in zip(expected, ran.texts("observation"), strict=True):
        assert words in said


@pytest.mark.parametrize(
    ("responses", "settings", "ending", "calls"),
    [
        ([bash("true")], {"max_steps": 2}, ("failed", "max_steps"), 2),
        ([bash(SOLVE)], {"max_steps": 1}, ("passed", "max_steps"), 1),
        ([bash("true", cost=0.1)], {"max_cost": 0.3}, ("failed", "max_cost"), 3),
        ([billed_fault(0.2)], {"max_cost": 0.3}, ("error", "provider_error"), 2),
        (
            [billed_fault(0.2), bash(":", cost=0.1)],
            {"max_cost": 0.3},
            ("error", "provider_error"),
            2,
        ),
        ([bash("true", cost=None)], {"max_cost": 1}, ("error", "stopped"), 1),
        ([reply(" ")], {}, ("failed", "empty_replies"), 3),
        ([fault(400, metadata={"error_type": "refusal"})], {}, ("failed", "refused"), 1),
        ([bash(SOLVE), fault(503)], {"max_retries": 2}, ("error", "provider_error"), 4),
        ([fault(403, "flagged")], {}, ("error", "provider_error"), 1),
        ([fault(429, headers={"Retry-After": 86400})], {}, ("error", "provider_error"), 1),
        ([OVERFLOW], {}, ("error", "provider_error"), 1),
        ([bash("true"), OVERFLOW], {}, ("failed", "context"), 2),
        ([bash("seq 9999"), bash(":"), OVERFLOW], {}, ("error", "provider_error"), 4),
        ([bash("true"), NO_TOOLS], {}, ("error", "provider_error"), 2),
        ([NO_TOOLS], {"protocol": "tools"}, ("error", "stopped"), 1),
    ],
    ids=lambda value: value[1] if isinstance(value, tuple) else "",
)
def test_how_an_attempt_ends(run, model_server, responses, settings, ending, calls):
    assert (run(*responses, **settings).ending, len(model_server.requests)) == (ending, calls)


@pytest.mark.parametrize(
    ("refusal", "words"),
    [
        (fault(401), "m: the key was refused (HTTP 401)"),
        (fault(400, "m is not a valid model ID"), "m: the server does not offer this model"),
    ],
)
def test_a_hopeless_fault_is_not_retried(run, model_server, refusal, words):
    ran = run(refusal)
    assert (ran.ending, len(model_server.requests)) == (("error", "stopped"), 1)
    assert ran.result.reason.startswith(words)


def test_passing_faults_are_retried_with_backoff_and_their_cost_is_counted(run, monkeypatch):
    monkeypatch.setattr(caller, "_FIRST_BACKOFF", 0.1)
    ran = run(fault(429), Response(None), billed_fault(0.5), bash(SOLVE), DONE)
    assert (*ran.ending, ran.result.steps) == (*PASSED, 2)
    pauses = [float(note.split()[3]) for note in ran.texts("note")]
    assert pauses == pytest.approx([0.1, 0.2, 0.4], rel=0.51)
    assert [event.usage.cost for event in ran.of("reply")] == [0.501, 0.001]


@pytest.mark.slow
def test_waiting_and_failed_calls_are_not_charged_though_they_outlast_the_limit(run, model_server):
    slow_fault = fault(503, headers={"Retry-After": 9})
    slow_fault.delay = 9
    responses, times = [slow_fault, bash(SOLVE), DONE], []
    model_server.respond = lambda _: times.append(time.monotonic()) or responses.pop(0)
    assert run(max_time=8).ending == PASSED
    assert times[1] - times[0] >= 18


@pytest.mark.slow
@pytest.mark.parametrize("hang", [Response(b"", keep_alive=math.inf), Response(None, delay=999)])
def test_a_server_that_hangs_past_the_deadline_is_an_error(run, hang):
    ran = run(hang, max_time=1, request_timeout=2)
    assert ran.ending == ("error", "provider_error")
    assert "after 2 tries: no answer within 2 s" in ran.result.reason


def test_a_reply_after_the_deadline_is_paid_for_and_not_acted_on(run):
    late = bash(SOLVE)
    late.delay = 0.6
    ran = run(late, max_time=0.5)
    assert (ran.ending, ran.commands, ran.result.cost) == (("failed", "max_time"), [], 0.001)


def test_a_command_is_not_waited_for_past_the_deadline(run):
    ran = run(bash(f"sleep 999; {SOLVE}", timeout=9999), max_time=1)
    assert (*ran.ending, ran.result.seconds) == ("failed", "max_time", 1)


def test_overflow_drops_the_oldest_outputs_and_goes_on(run, model_server):
    steps = [*(bash(f"seq {n}000 {n}900") for n in range(1, 5)), bash(SOLVE), DONE]
    model_server.respond = lambda request: (
        OVERFLOW if len(json.dumps(request["messages"])) > 20_000 else steps[step_of(request)]
    )
    ran = run()
    assert (*ran.ending, ran.result.steps) == (*PASSED, 6)
    assert ran.texts("note") == ["The context overflowed, so the oldest outputs were dropped: 2."]
    outputs = [m["content"] for m in model_server.requests[-1]["messages"] if m["role"] == "tool"]
    assert [output[:5] for output in outputs] == ["[This", "[This", "3000\n", "4000\n", "The c"]


def test_no_call_is_made_once_the_sandbox_has_died(run, model_server):
    sandboxes = []
    model_server.respond = lambda _: sandboxes[0].close() or fault(503)
    ran = run(on_sandbox=sandboxes.append)
    assert (ran.ending, len(model_server.requests)) == (("error", "sandbox_error"), 1)


@pytest.mark.parametrize("options", [{"protocol": "text"}, {"has_tools": False}, {}])
def test_the_text_protocol_by_choice_by_listing_and_by_refusal(run, model_server, options):
    steps = [block("read n; echo $n > out.txt"), bash("rm -f x"), block("42", "type"), DONE]
    model_server.respond = lambda r: NO_TOOLS if "tools" in r else steps[step_of(r)]
    ran = run(**options)
    assert (ran.ending, len(ran.commands)) == (PASSED, 1)
    protocols = [event.protocol for event in ran.of("system")]
    assert protocols == (["text"] if options else ["tools", "text"])
    assert all(set(m) == {"role", "content"} for m in model_server.requests[-1]["messages"])


def test_with_tools_a_fenced_block_is_never_run(run):
    ran = run(block(SOLVE))
    assert (ran.ending, ran.commands) == (("failed", "finished"), [])
    assert "--protocol=text" in ran.texts("note")[0]


class Forgiving:
    def __init__(self, tries):
        self.tries = tries

    def run(self, task):
        for _ in range(self.tries):
            with contextlib.suppress(UnixbenchError):
                task.shell.run(task.ask([{"role": "user", "content": task.prompt}]).text)


def test_an_agent_that_swallows_a_fault_is_scored_only_if_it_then_gets_a_reply(run):
    assert run(fault(400), agent=Forgiving(1)).ending == ("error", "provider_error")
    assert run(fault(400), reply(SOLVE), agent=Forgiving(2)).ending == PASSED
