"""Which key goes where. Nothing here connects to any server but the test's own."""

import json

import pytest
from loopback_model import LoopbackModel, Response, bash, fault
from model_attempts import request_once

from pytest_unixbench._data.errors import UsageError
from pytest_unixbench._models.server import OPENROUTER, Server, hide_keys

ROUTER_KEY, OTHER_KEY = "sk-or-v1-0123456789abcdef", "other/key+0123456789"


@pytest.fixture(autouse=True)
def keys(monkeypatch):
    monkeypatch.setenv("OPENROUTER_API_KEY", ROUTER_KEY)
    monkeypatch.setenv("UNIXBENCH_API_KEY", f" {OTHER_KEY}\n")


def test_openrouters_key_is_chosen_for_openrouter_alone():
    for url in (OPENROUTER, "https://OpenRouter.ai:443/api/v1/", "https://eu.openrouter.ai/api/v1"):
        assert Server(url).key() == ROUTER_KEY
    for url in (
        "http://openrouter.ai/api/v1",
        "https://openrouter.ai:8443/api/v1",
        "https://openrouter.ai.example/api/v1",
        "https://notopenrouter.ai/api/v1",
        "https://example.test/openrouter.ai",
        "https://\N{CYRILLIC SMALL LETTER O}penrouter.ai/api/v1",
    ):
        assert Server(url).key() == OTHER_KEY
    assert Server("http://127.0.0.1:1/v1", local=True).key() is None


def test_addresses_that_are_refused():
    for url in (
        "localhost:8000",
        "ftp://example.test",
        "http://[::1",
        "http://example.test:port",
        "https://openrouter.ai@example.test",
        "https://example.test\\@openrouter.ai",
        "https://open\nrouter.ai",
        "https://example.test/v1#part",
        "https://example.test/v1?key=secret",
    ):
        with pytest.raises(UsageError, match="--api-base") as refusal:
            Server(url)
        assert "secret" not in str(refusal.value)


def test_a_missing_or_mangled_key(monkeypatch):
    monkeypatch.delenv("OPENROUTER_API_KEY")
    with pytest.raises(UsageError, match="OPENROUTER_API_KEY is not set"):
        Server(OPENROUTER).key()
    monkeypatch.setenv("OPENROUTER_API_KEY", "sk-or\N{HORIZONTAL ELLIPSIS}")
    with pytest.raises(UsageError, match="copy it again"):
        Server(OPENROUTER).key()


@pytest.mark.parametrize("key", [OTHER_KEY, ""])
def test_openai_variables_go_to_nobody(model_server, monkeypatch, key):
    monkeypatch.setenv("UNIXBENCH_API_KEY", key)
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "private")
    monkeypatch.setenv("OPENAI_BASE_URL", f"{model_server.url}/private")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Key: private\nauthorization: Bearer private")
    Server(model_server.url).models_without_tools()
    request_once(model_server)
    (listing,), (call,) = model_server.listing_headers, model_server.headers
    for headers in (listing, call):
        assert headers.get_all("Authorization") == [f"Bearer {key or 'none'}"]
        assert "private" not in str(headers)
        assert ROUTER_KEY not in str(headers)


def test_a_redirect_is_not_followed(model_server):
    with LoopbackModel() as elsewhere:
        model_server.play(Response(b"", 307, {"Location": f"{elsewhere.url}/chat/completions"}))
        answer = request_once(model_server)[0]
    assert (answer.kind, elsewhere.requests) == ("fatal", [])
    assert "redirects are not followed" in answer.message


def test_a_server_on_this_machine_is_not_reached_through_a_proxy(model_server, monkeypatch):
    with LoopbackModel() as proxy:
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("http_proxy", proxy.url.removesuffix("/v1"))
        request_once(model_server)
    assert (len(model_server.requests), proxy.requests) == (1, [])


def test_an_echoed_key_is_hidden_however_it_is_spelt(model_server):
    escaped = OTHER_KEY.replace("/", "\\/").replace("+", "\\u002B")
    for response in (
        fault(401, f"bad key {OTHER_KEY}"),
        fault(401, "x" * 380 + OTHER_KEY),
        Response(f'{{"error": {{"message": "{escaped}"}}}}'.encode()),
        fault(400, metadata={"raw": f'{{"message": "{escaped}"}}'}),
        Response(f"<p>{OTHER_KEY}".encode(), 502),
        bash(f"echo {OTHER_KEY}"),
    ):
        model_server.play(response)
        said = repr(request_once(model_server)[0])
        assert "[UNIXBENCH_API" in said
        assert "other" not in said


def test_the_key_of_a_users_own_client_is_hidden(model_server):
    model_server.play(fault(401, "bad key mine-0123456789"))
    with Server(model_server.url).client() as client:
        mine = client.with_options(api_key="mine-0123456789")
        answer = request_once(model_server, client=mine)[0]
    assert model_server.headers[0]["Authorization"] == "Bearer mine-0123456789"
    assert answer.message.endswith("bad key [the client's key]")


def test_a_stand_in_key_does_not_change_the_models_commands(model_server, monkeypatch):
    monkeypatch.setenv("UNIXBENCH_API_KEY", "password")
    model_server.play(bash("grep password log"), fault(401, "bad key password"))
    call = request_once(model_server)[0].calls[0]
    assert json.loads(call.arguments) == {"command": "grep password log"}
    assert "password" not in request_once(model_server)[0].message
    monkeypatch.setenv("UNIXBENCH_API_KEY", "x")
    assert hide_keys("exit") == "exit"


def test_the_listing_says_which_models_lack_tools(model_server):
    model_server.models = [
        {"id": "with", "supported_parameters": ["tools"]},
        {"id": "without", "supported_parameters": ["top_p"]},
        {"id": "unknown"},
    ]
    assert Server(model_server.url).models_without_tools() == ["without"]
    model_server.models = "junk"
    assert Server(model_server.url).models_without_tools() == []


def test_a_server_that_has_gone():
    with LoopbackModel() as server:
        pass
    with pytest.raises(UsageError, match="cannot reach the model's server"):
        Server(server.url).models_without_tools()
    assert request_once(server)[0].kind == "passing"
