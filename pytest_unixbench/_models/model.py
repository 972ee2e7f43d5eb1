"""One request to a model. `_agents/caller.py` decides whether to try again."""

import fcntl
import json
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pytest_unixbench._data.result import Usage
from pytest_unixbench._data.run import Settings
from pytest_unixbench._data.text import well_formed
from pytest_unixbench._models.faults import Fault, as_dict, parsed
from pytest_unixbench._models.reply import ModelReply, read_reply, read_usage
from pytest_unixbench._models.server import Server, hide_keys
from pytest_unixbench._models.transport import Transport

LOCAL_MAX_TOKENS = 256
"""A small model can ramble for minutes on a processor."""

Message = dict[str, Any]


@dataclass
class Model:
    """As one attempt sees it."""

    name: str
    """As the server knows it."""
    client: Any
    """An `openai.OpenAI`, or anything with its `chat.completions.create`."""
    settings: Settings
    server: Server
    has_tools: bool = True
    turns: Path | None = None
    """A lock file, for a server that takes one request at a time."""

    def __post_init__(self) -> None:
        self._transport = Transport(self.client)
        self._conversation = uuid.uuid4().hex

    def request(
        self,
        messages: list[Message],
        tools: list[Message] | None,
        timeout: float,
        keep_waiting: Callable[[], None],
    ) -> tuple[ModelReply | Fault, Usage]:
        """`keep_waiting` is called now and then, and raises to abandon the request."""
        arguments = self._arguments(list(messages), tools)
        answer = self._transport.exchange(arguments, timeout, keep_waiting)
        key = getattr(self.client, "api_key", None)  # a user's client may have one of its own
        if isinstance(answer, Fault):
            return replace(answer, message=hide_keys(answer.message, key)), Usage()
        body = _encodable(parsed(hide_keys(answer.text, key, spare_words=True)))
        if answer.status >= 300 or as_dict(body).get("error"):
            body = _encodable(parsed(hide_keys(answer.text, key)))
        reply, usage = read_reply(answer.status, body, answer.retry_after), read_usage(body)
        # A fault that names no cost was not billed, and this machine's time is free.
        if self.server.local or (isinstance(reply, Fault) and usage.cost is None):
            usage = usage.model_copy(update={"cost": 0.0})
        return reply, usage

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
            "tools": tools or None,
            "temperature": settings.temperature,
            "top_p": settings.top_p,
            "max_tokens": settings.max_tokens or (LOCAL_MAX_TOKENS if self.server.local else None),
        }
        # Strict servers refuse keys that they do not know, so each goes only where it applies.
        extra: dict[str, Any] = {}
        if settings.reasoning_effort and self.server.is_openrouter:
            extra["reasoning"] = {"effort": settings.reasoning_effort}
        elif settings.reasoning_effort and not self.server.local:
            extra["reasoning_effort"] = settings.reasoning_effort
        if settings.provider and not self.server.local:
            extra["provider"] = {"order": settings.provider, "allow_fallbacks": False}
        if self.name.lstrip("~").startswith("anthropic/"):
            extra["cache_control"] = {"type": "ephemeral"}
        if self.server.is_openrouter:
            extra["session_id"] = self._conversation
            extra["plugins"] = [{"id": "context-compression", "enabled": False}]
        given = {key: value for key, value in optional.items() if value is not None}
        return {"model": self.name, "messages": messages, "extra_body": extra, **given}


def _encodable(body: Any) -> Any:
    """JSON can spell half a character, which could be neither saved nor sent back."""
    try:
        return parsed(well_formed(json.dumps(body, ensure_ascii=False)))
    except RecursionError:
        return None
