"""One request to a model. `_agents/task.py` decides whether to try again."""

import fcntl
import json
import threading
import time
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pytest_unixbench._data.result import Usage
from pytest_unixbench._data.run import Settings
from pytest_unixbench._models.faults import Fault, as_dict, classify
from pytest_unixbench._models.reply import ModelReply, read_reply, read_usage
from pytest_unixbench._models.server import Server, hide_keys

MAX_REPLY_CHARACTERS = 16 * 2**20
LOCAL_MAX_TOKENS = 256
"""A small model can ramble for minutes on a processor."""

Message = dict[str, Any]


@dataclass
class Model:
    name: str
    """As the server knows it."""
    client: Any
    """An `openai.OpenAI`, or anything with its `chat.completions.create`."""
    settings: Settings
    server: Server
    has_tools: bool = True
    turns: Path | None = None
    """A lock file, for a server that takes one request at a time."""
    _conversation: str = field(default_factory=lambda: uuid.uuid4().hex)

    def request(
        self,
        messages: list[Message],
        tools: list[Message] | None,
        timeout: float,
        keep_waiting: Callable[[], None],
    ) -> tuple[ModelReply | Fault, Usage]:
        """`keep_waiting` is called now and then, and raises to abandon the request."""
        # In a thread, because the client's timeout starts again with each byte, and OpenRouter
        # keeps a connection alive with white space.
        future: Future[tuple[ModelReply | Fault, Usage]] = Future()
        arguments = self._arguments(list(messages), tools) | {"timeout": timeout}

        def call() -> None:
            try:
                future.set_result(self._call(arguments))
            except BaseException as error:
                future.set_exception(error)

        threading.Thread(target=call, name="Model", daemon=True).start()
        deadline = time.monotonic() + timeout
        while (left := deadline - time.monotonic()) > 0:
            if wait([future], min(left, 0.5)).done:
                return future.result()
            keep_waiting()
        return Fault("timeout", f"no answer within {timeout:.0f} s"), Usage()

    @contextmanager
    def turn(self) -> Iterator[None]:
        if self.turns is None:
            yield
            return
        with self.turns.open("a") as file:
            fcntl.flock(file, fcntl.LOCK_EX)
            yield

    def _arguments(self, messages: list[Message], tools: list[Message] | None) -> dict[str, Any]:
        settings = self.settings
        optional = {
            "tools": tools,
            "temperature": settings.temperature,
            "top_p": settings.top_p,
            "max_tokens": settings.max_tokens or (LOCAL_MAX_TOKENS if self.server.local else None),
        }
        # Strict servers refuse keys that they do not know, so each goes only where it applies.
        extra: dict[str, Any] = {}
        if settings.reasoning_effort and self.server.is_openrouter:
            extra["reasoning"] = {"effort": settings.reasoning_effort}
        elif settings.reasoning_effort:
            extra["reasoning_effort"] = settings.reasoning_effort
        if settings.provider:
            extra["provider"] = {"order": settings.provider, "allow_fallbacks": False}
        if self.name.lstrip("~").startswith("anthropic/"):
            extra["cache_control"] = {"type": "ephemeral"}
        if self.server.is_openrouter:
            extra["session_id"] = self._conversation
            extra["plugins"] = [{"id": "context-compression", "enabled": False}]
        given = {key: value for key, value in optional.items() if value is not None}
        return {"model": self.name, "messages": messages, "extra_body": extra, **given}

    def _call(self, arguments: dict[str, Any]) -> tuple[ModelReply | Fault, Usage]:
        import openai

        client = self.client
        try:
            if isinstance(client, openai.OpenAI):
                create = client.with_options(
                    max_retries=0
                ).chat.completions.with_raw_response.create
                text = create(**arguments).text
            else:
                text = json.dumps(client.chat.completions.create(**arguments), default=_as_data)
        except openai.APIStatusError as error:
            wait_for = error.response.headers.get("retry-after")
            return classify(error.status_code, error.body, wait_for), Usage()
        except openai.APITimeoutError:
            return Fault("timeout", f"no answer within {arguments['timeout']:.0f} s"), Usage()
        except openai.APIConnectionError as error:
            return Fault(
                "passing", hide_keys(f"no connection: {error.__cause__ or error}")
            ), Usage()
        if len(text) > MAX_REPLY_CHARACTERS:
            return Fault(
                "rejected", f"the answer is past the limit of {MAX_REPLY_CHARACTERS:,} characters"
            ), Usage()
        try:
            body = json.loads(hide_keys(text))
        except (ValueError, RecursionError):
            body = hide_keys(text)[:300]
        reply, usage = read_reply(body, f"call_{uuid.uuid4().hex[:8]}"), read_usage(body)
        # A fault that reports no usage was not billed, and this machine's time is free.
        if self.server.local or (isinstance(reply, Fault) and not as_dict(body).get("usage")):
            usage = usage.model_copy(update={"cost": 0.0})
        return reply, usage


def _as_data(value: Any) -> Any:
    return value.model_dump() if hasattr(value, "model_dump") else vars(value)
