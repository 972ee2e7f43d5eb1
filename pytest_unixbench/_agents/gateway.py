"""The model, as an OpenAI-compatible server on a sandbox's loopback. The key stays here."""

import contextlib
import io
import json
import queue
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler
from typing import Any

from pytest_unixbench._data.result import Usage
from pytest_unixbench._data.text import well_formed
from pytest_unixbench._models.reply import ModelReply
from pytest_unixbench._sandboxes.forward import Connection

MAX_REQUEST_BYTES = 32 * 2**20


@dataclass
class Call:
    messages: list[dict[str, Any]]
    tools: list[dict[str, Any]] | None
    outcome: Future[tuple[ModelReply, Usage] | str] = field(default_factory=Future)
    """Text is the provider's complaint that the conversation is too long."""


class Gateway:
    """Calls wait in `calls` for the attempt's own thread, which applies the limits."""

    def __init__(self, model: str) -> None:
        self.model, self.calls = model, queue.SimpleQueue[Call]()
        self.closed: Future[None] = Future()
        self.refusal = ""
        """Why the last POST was turned away, if any was."""

    def serve(self, connection: Connection) -> None:
        with contextlib.suppress(OSError, ValueError):
            _Handler(connection, ("sandbox", 0), self)  # type: ignore[arg-type]


class _Handler(BaseHTTPRequestHandler):
    server: Any
    protocol_version = "HTTP/1.1"

    def setup(self) -> None:
        self.rfile, self.wfile = io.BufferedReader(self.request), self.request

    def finish(self) -> None:
        pass

    def log_message(self, *_: Any) -> None:
        pass

    def do_GET(self) -> None:
        if not self.path.endswith("/models"):
            return self._refuse(404, "only /v1/chat/completions and /v1/models are served")
        listed = [{"id": self.server.model, "object": "model", "created": 0, "owned_by": ""}]
        return self._send(200, json.dumps({"object": "list", "data": listed}))

    def do_POST(self) -> None:
        length = self.headers.get("Content-Length", "")
        if not length.isdecimal() or int(length) > MAX_REQUEST_BYTES:
            return self._refuse(413, f"give a Content-Length of up to {MAX_REQUEST_BYTES >> 20} MB")
        body = self.rfile.read(int(length))
        if not self.path.endswith("/chat/completions"):
            return self._refuse(404, "only /v1/chat/completions and /v1/models are served")
        try:
            # Half a character, as from binary output, could be neither saved nor sent on.
            request = json.loads(well_formed(json.dumps(json.loads(body), ensure_ascii=False)))
            call = Call(_objects(request["messages"]), _objects(request.get("tools") or []) or None)
        except (ValueError, KeyError, TypeError, RecursionError):
            return self._refuse(400, "expected a JSON object with a list of messages")
        # A provider's own tools, and what it would fetch, are ways out to the network.
        if any(tool.get("type") != "function" for tool in call.tools or []):
            return self._refuse(400, "every tool must be of the type `function`")
        if any(map(_names_an_address, call.messages)):
            return self._refuse(400, "an image or a file must be given as a data: address")
        self.server.calls.put(call)
        wait([call.outcome, self.server.closed], return_when=FIRST_COMPLETED)
        if not call.outcome.done():
            return self._refuse(403, "the attempt is over")
        if isinstance(outcome := call.outcome.result(), str):
            return self._refuse(
                400, f"maximum context length: {outcome}", "context_length_exceeded"
            )
        return self._answer(*outcome, bool(request.get("stream")))

    def _answer(self, reply: ModelReply, usage: Usage, stream: bool) -> None:
        counts = {"prompt_tokens": usage.input_tokens, "completion_tokens": usage.output_tokens}
        counts["total_tokens"] = sum(counts.values())
        whole = {"id": "unixbench", "created": 0, "model": self.server.model, "usage": counts}
        choice = {"index": 0, "finish_reason": reply.finish_reason or "stop"}
        if not stream:
            choices = [{**choice, "message": reply.message}]
            return self._send(
                200, json.dumps({**whole, "object": "chat.completion", "choices": choices})
            )
        calls = [{**call, "index": n} for n, call in enumerate(reply.message.get("tool_calls", []))]
        choices = [{**choice, "delta": {**reply.message, "tool_calls": calls or None}}]
        chunk = json.dumps({**whole, "object": "chat.completion.chunk", "choices": choices})
        return self._send(200, f"data: {chunk}\n\ndata: [DONE]\n\n", "text/event-stream")

    def _refuse(self, status: int, message: str, code: str | None = None) -> None:
        self.close_connection = True
        if self.command == "POST":
            self.server.refusal = f"{self.path[:200]}: {message}"
        error = {"message": message, "type": "invalid_request_error", "code": code}
        self._send(status, json.dumps({"error": error}))

    def _send(self, status: int, text: str, kind: str = "application/json") -> None:
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(text)))
        self.end_headers()
        self.wfile.write(text.encode())


def _names_an_address(message: dict[str, Any]) -> bool:
    parts = content if isinstance(content := message.get("content"), list) else []
    others = [part for part in parts if not isinstance(part, dict) or part.get("type") != "text"]
    return "://" in json.dumps(others)


def _objects(value: Any) -> list[dict[str, Any]]:
    if not isinstance(value, list) or not all(isinstance(each, dict) for each in value):
        raise TypeError
    return value
