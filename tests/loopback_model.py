"""A real HTTP server on loopback that plays an OpenAI-compatible provider."""

import contextlib
import json
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Response:
    body: object
    """JSON data, bytes, or None to drop the connection."""
    status: int = 200
    headers: dict = field(default_factory=dict)
    delay: float = 0
    keep_alive: float = 0
    """Seconds of white space before the body, as OpenRouter sends while the model works."""


def reply(text=None, calls=(), finish_reason=None, cost=0.001, **message):
    """`calls` are (name, arguments) pairs."""
    message |= {"role": "assistant", "content": text}
    if calls:
        message["tool_calls"] = [
            {
                "id": f"call-{index}",
                "type": "function",
                "function": {"name": n, "arguments": a if isinstance(a, str) else json.dumps(a)},
            }
            for index, (n, a) in enumerate(calls)
        ]
    usage = {"prompt_tokens": 100, "completion_tokens": 10, "cost": cost}
    finish_reason = finish_reason or ("tool_calls" if calls else "stop")
    return Response(
        {"choices": [{"message": message, "finish_reason": finish_reason}], "usage": usage}
    )


def bash(command, cost=0.001, **arguments):
    return reply(calls=[("bash", {"command": command, **arguments})], cost=cost)


def fault(status, message="fault", headers=None, **error):
    return Response({"error": {"code": status, "message": message, **error}}, status, headers or {})


def step_of(request):
    """How many replies this conversation has had."""
    return sum(message["role"] == "assistant" for message in request["messages"])


class LoopbackModel:
    def __init__(self):
        self.requests, self.headers = [], []
        self.models = []
        """What GET /models lists."""
        self.listing_headers = []
        self.hung_up = threading.Event()
        """Set when a client leaves during `keep_alive`."""
        self.respond = lambda request: reply("Done.")
        self.closing = threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.model = self
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"

    def play(self, *responses):
        """These in order, and then the last one for ever."""
        queue = list(responses)
        self.respond = lambda request: queue.pop(0) if len(queue) > 1 else queue[0]

    def play_each(self, *responses):
        """These in order to each conversation, and then the last one for ever."""
        self.respond = lambda request: responses[min(step_of(request), len(responses) - 1)]

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.model.listing_headers.append(self.headers)
        self._send(Response({"data": self.server.model.models}))

    def do_POST(self):
        model = self.server.model
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        model.requests.append(request)
        model.headers.append(self.headers)
        self._send(model.respond(request))

    def _send(self, response):
        self.server.model.closing.wait(response.delay)
        if response.body is None:
            return
        body = response.body
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        headers = {"Content-Type": "application/json", "Content-Length": len(data)}
        if response.keep_alive:
            del headers["Content-Length"]
        with contextlib.suppress(OSError):
            self.send_response(response.status)
            for name, value in (headers | response.headers).items():
                self.send_header(name, value)
            self.end_headers()
            self._keep_alive(time.monotonic() + response.keep_alive)
            self.wfile.write(data)

    def _keep_alive(self, until):
        try:
            while time.monotonic() < until and not self.server.model.closing.wait(0.02):
                self.wfile.write(b" \n")
        except OSError:
            self.server.model.hung_up.set()

    def log_message(self, *_):
        pass
