"""What each answer of a server is taken for."""

import json
import math
import time
from email.utils import formatdate
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from loopback_model import LoopbackModel, Response, bash, fault, reply
from model_attempts import request_once

from pytest_unixbench._data.run import Settings
from pytest_unixbench._models.faults import Fault
from pytest_unixbench._models.model import Model
from pytest_unixbench._models.reply import read_reply, read_usage
from pytest_unixbench._models.server import OPENROUTER, Server
from pytest_unixbench._models.transport import MAX_ANSWER_BYTES

TOO_LONG = "This model's maximum context length is 8192 tokens."


def typed(status, error_type, message="fault"):
    return fault(status, message, metadata={"error_type": error_type})


def available(status, code, retryable=False, **more):
    availability = {"code": code, "retryable": retryable, **more}
    error = {"message": "fault", "http_status": status, "availability": availability}
    return Response({"error": error}, status)


def relayed(status, raw):
    return fault(status, "Provider returned error", metadata={"raw": json.dumps({"error": raw})})


def choice(content="rm -r", **fields):
    return Response({"choices": [{"message": {"content": content}, **fields}]})


KINDS = {
    "passing": [
        *map(fault, (408, 429, 500, 502, 503, 504, 529)),
        Response({"error": {"code": 429, "message": "slow down"}, "choices": None}),
        Response({"error": "overloaded"}),
        Response({"error": {"code": 1234, "message": "a code of its own"}}),
        choice(finish_reason="error", error={"code": 502, "message": "disconnected"}),
        choice(finish_reason="error"),
        choice(finish_reason="abort"),
        choice("", finish_reason=None),
        Response({"choices": []}),
        Response({"choices": [{"finish_reason": "stop"}]}),
        Response(None),
        Response(b""),
        Response(b" \n \n"),
        Response(b"<html>Bad gateway</html>"),
        Response(b"<html>Bad gateway</html>", 502),
        Response(b"\xff\xfe\x00"),
        Response(b'{"choices": [{"mess'),
        Response(b'{"choices": [{"mess', headers={"Content-Length": 999}),
        Response(b'{"error": {"mess', 500, headers={"Content-Length": 999}),
        Response(b"not gzip", headers={"Content-Encoding": "gzip"}),
        Response(b"[" * 100_000),
        available(404, "no_endpoints", retryable=True),
        fault(402, metadata={"reason": "in_flight_budget_exhausted"}),
        fault(429, "Too many tokens: the maximum context length per minute is used up"),
        fault(
            413, "Request too large: reduce the length of the messages", code="rate_limit_exceeded"
        ),
        fault(500, "context deadline exceeded"),
        fault(500, "Context size has been exceeded."),
        fault(503, "model not found on this replica"),
        relayed(429, {"code": "insufficient_quota", "message": "the provider's own account"}),
    ],
    "fatal": [
        *map(fault, (401, 402, 404)),
        Response({"error": {"code": 401, "message": "No auth"}}),
        Response({"error": {"message": "", "metadata": {"error_type": "payment_required"}}}),
        Response([{"error": {"code": 400, "message": "API key not valid."}}], 400),
        Response({"detail": "Not Found"}, 404),
        fault(400, "acme/fake-1.0 is not a valid model ID"),
        fault(400, "The model `x` does not exist."),
        fault(400, "Your credit balance is too low"),
        fault(403, "Key limit exceeded"),
        fault(429, "You exceeded your current quota", code="insufficient_quota"),
        typed(400, "token_limit_exceeded", "maximum context length for your credit"),
        available(400, "model_not_found"),
        available(403, "region_restricted"),
        available(404, "model_deprecated"),
        available(404, "constraint_filtered", excluded_by=["max_price"]),
    ],
    "overflow": [
        typed(400, "context_length_exceeded"),
        fault(400, code="context_length_exceeded"),
        Response(
            {"error": {"message": "x", "metadata": {"error_type": "context_length_exceeded"}}}
        ),
        Response({"object": "error", "message": TOO_LONG}, 400),
        fault(500, TOO_LONG),
        fault(400, "the request exceeds the available context size"),
        fault(400, "The input token count (9) exceeds the maximum number of tokens allowed (8)"),
        relayed(400, {"message": "prompt is too long: 210000 tokens > 200000 maximum"}),
        available(404, "constraint_filtered", excluded_by=["context_length"]),
    ],
    "no_tools": [
        fault(404, "No endpoints found that support tool use."),
        fault(400, "gemma does not support tools"),
        fault(400, '"auto" tool choice requires --enable-auto-tool-choice'),
        fault(400, "tool calling is not supported with this model"),
        fault(400, "Unsupported parameter: 'tools'"),
        fault(500, "tools param requires --jinja flag"),
    ],
    "refusal": [
        typed(400, "refusal"),
        choice("", finish_reason="content_filter", native_finish_reason="refusal"),
    ],
    "rejected": [
        fault(400),
        fault(403, "flagged", metadata={"flagged_input": f"{TOO_LONG} invalid api key"}),
        fault(400, "Failed to call a function", failed_generation=f"echo {TOO_LONG}"),
        fault(422, f"[{{'msg': 'bad role', 'input': '{TOO_LONG} does not support tools'}}]"),
        fault(400, "max_tokens is above the maximum number of output tokens"),
        fault(400, "model x: the tool_call_id was not found"),
        fault(400, "Tool call ids of this form are not supported"),
        Response(b"<html>413 Request Entity Too Large</html>", 413),
        typed(400, "content_policy_violation"),
        choice(finish_reason="content_filter"),
        available(503, "new_code"),
    ],
}


@pytest.fixture(scope="module")
def ask():
    with LoopbackModel() as server, Server(server.url).client() as client:
        model = Model("m", client, Settings(), Server(server.url))

        def ask(response):
            server.play(response)
            server.requests.clear()
            answer = model.request([], None, 60, lambda: None)
            assert len(server.requests) == 1
            return answer

        yield ask


@pytest.mark.parametrize("kind", KINDS)
def test_each_fault_is_taken_for_what_it_is(ask, kind):
    for response in KINDS[kind]:
        answer, usage = ask(response)
        assert isinstance(answer, Fault), response
        assert (answer.kind, usage.cost) == (kind, 0), response


def test_a_message_gives_the_true_status_and_the_providers_own_words(ask):
    assert ask(Response({"error": {"code": 429, "message": "wait"}}))[0].message == (
        "(429 inside HTTP 200) wait"
    )
    assert ask(Response(b"<p>\x1b[2J"))[0].message == "(HTTP 200) <p>\\x1b[2J"
    assert ask(relayed(400, {"message": "bad role"}))[0].message == (
        "(HTTP 400) Provider returned error: bad role"
    )


def test_retry_after_in_each_form(ask):
    def wait(value):
        return ask(fault(429, headers={"Retry-After": value}))[0].retry_after

    assert [wait(value) for value in ("7", "1.5", "-1", "nan", "inf", "soon")] == [
        7,
        1.5,
        0,
        0,
        0,
        0,
    ]
    assert 3000 < wait(formatdate(time.time() + 3600, usegmt=True)) <= 3600
    assert ask(available(429, "capacity_exhausted", True, retry_after=40))[0].retry_after == 40
    assert ask(Response({"error": {"code": 429}}, headers={"Retry-After": 3}))[0].retry_after == 3


def test_white_space_before_an_answer_is_passed_over(ask):
    assert ask(Response(reply("Hi").body, keep_alive=0.1))[0].text == "Hi"


def test_endless_white_space_times_out_and_the_connection_is_closed(model_server):
    model_server.play(Response(b"", keep_alive=math.inf))
    assert request_once(model_server, timeout=0.3)[0].kind == "timeout"
    assert model_server.hung_up.wait(60)


def test_an_answer_past_the_size_limit_is_refused(ask):
    answer = ask(Response(b"x" * (MAX_ANSWER_BYTES + 1)))[0]
    assert answer == Fault("rejected", "the answer is past the limit of 16,777,216 bytes")


def test_every_way_of_saying_cut_off_is_the_models_turn(ask):
    stopped = {"code": 400, "metadata": {"error_type": "max_tokens_exceeded"}}
    for response in (
        choice(finish_reason="length"),
        choice(finish_reason="model_length"),
        choice(finish_reason="error", error=stopped),
        typed(400, "max_tokens_exceeded"),
    ):
        assert ask(response)[0].finish_reason == "length"


def test_usage(ask):
    def usage(given):
        return ask(Response(reply("Hi").body | {"usage": given}))[1]

    full = {
        "prompt_tokens": 100,
        "completion_tokens": 20,
        "cost": 0.25,
        "prompt_tokens_details": {"cached_tokens": 60, "cache_write_tokens": 40},
        "completion_tokens_details": {"reasoning_tokens": 5},
        "cost_details": {"upstream_inference_cost": 5},
    }
    assert list(usage(full).model_dump().values()) == [100, 20, 60, 5, 0.25]
    assert usage(full | {"is_byok": True}).cost == 5.25
    for unknown in (None, {}, {"cost": -1}, {"cost": "1"}, {"cost": math.nan}, {"cost": True}):
        assert usage(unknown).cost is None
    assert ask(Response({"error": "x", "usage": {"cost": 0.5}}))[1].cost == 0.5
    assert ask(Response({"error": "x", "usage": {"prompt_tokens": 5}}))[1].cost == 0


def test_text_in_parts_and_thinking_in_tags(ask):
    parts = [{"type": "text", "text": "a"}, {"type": "image"}, {"type": "text", "text": "b"}]
    assert ask(reply(parts))[0].text == "ab"
    content = "<think>```bash\nrm x\n```</think>\nDone."
    answer = ask(reply(content))[0]
    assert (answer.text, answer.reasoning) == ("Done.", "```bash\nrm x\n```")
    assert answer.message["content"] == content


KEYS = ["choices", "message", "text", "name", "arguments", "id", "error", "code", "metadata", "raw"]
KEYS += ["usage", "cost", "is_byok", "availability", "retry_after", "finish_reason"]
JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda x: st.lists(x, max_size=2) | st.dictionaries(st.sampled_from(KEYS), x, max_size=3),
    max_leaves=8,
)


@given(st.sampled_from([200, 400, 500]), JUNK)
def test_no_shape_of_answer_breaks_the_reader(status, junk):
    message = {"content": junk, "reasoning": junk, "tool_calls": [junk, {"function": junk}]}
    for body in (junk, {"error": junk, "usage": junk}, {"choices": [{"message": message}]}):
        answer = read_reply(status, body)
        assert isinstance(answer, Fault) or answer.message["role"] == "assistant"
        assert read_usage(body).input_tokens >= 0


SAMPLING = {"temperature": 0, "top_p": 0.9, "max_tokens": 50}


def test_what_is_sent_to_openrouter(model_server):
    name = "~anthropic/claude:nitro"
    chosen = SAMPLING | {"reasoning_effort": "high", "provider": ["a", "b"]}
    for _ in range(2):
        request_once(model_server, name, Server(OPENROUTER), **chosen)
    first, second = model_server.requests
    assert first.pop("session_id") != second.pop("session_id")
    assert first == SAMPLING | {
        "model": name,
        "messages": [{"role": "user", "content": "Hi"}],
        "reasoning": {"effort": "high"},
        "provider": {"order": ["a", "b"], "allow_fallbacks": False},
        "cache_control": {"type": "ephemeral"},
        "plugins": [{"id": "context-compression", "enabled": False}],
    }


def test_a_conversation_keeps_its_session(model_server):
    with Server(model_server.url).client() as client:
        model = Model("m", client, Settings(), Server(OPENROUTER))
        for _ in range(2):
            model.request([], None, 60, lambda: None)
    assert len({request["session_id"] for request in model_server.requests}) == 1


def test_other_servers_get_only_what_was_asked_for(model_server):
    request_once(model_server)
    request_once(model_server, reasoning_effort="low")
    plain, with_effort = model_server.requests
    assert set(plain) == {"model", "messages"}
    assert with_effort == plain | {"reasoning_effort": "low"}


def test_a_client_that_is_not_openais(model_server):
    completions = SimpleNamespace(create=lambda **_: SimpleNamespace(**bash("ls").body))
    client = SimpleNamespace(chat=SimpleNamespace(completions=completions))
    answer, usage = request_once(model_server, client=client)
    assert (answer.calls[0].arguments, usage.cost) == ('{"command": "ls"}', 0.001)
