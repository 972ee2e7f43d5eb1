"""One attempt's account, and the door to it from the sandbox."""

import json
import threading
from collections.abc import Mapping
from functools import partial

from pytest_unixbench._data.snapshot import Entry
from pytest_unixbench._google import proxy
from pytest_unixbench._google.endpoint import Endpoint
from pytest_unixbench._google.practice import Practice
from pytest_unixbench._google.practice.store import Item
from pytest_unixbench._google.wire import Reply, Request
from pytest_unixbench._sandboxes.sandbox import Sandbox

_AUTHORITY, _CREDENTIALS = "/run/google/authority.pem", "/run/google/credentials.json"
_TRUSTING = "SSL_CERT_FILE CURL_CA_BUNDLE REQUESTS_CA_BUNDLE HTTPLIB2_CA_CERTS NODE_EXTRA_CA_CERTS"
_NO_SECRET = dict.fromkeys(("client_id", "client_secret", "refresh_token"), "none-is-needed")


class Door:
    """Calls take turns, and the agent's end with its time."""

    def __init__(self, endpoint: Endpoint, sandbox: Sandbox) -> None:
        self._endpoint, self._turn, self._is_open = endpoint, threading.Lock(), True
        address = f"http://127.0.0.1:{sandbox._forward(partial(proxy.serve, answer=self._agents))}"
        sandbox.write(_AUTHORITY, proxy.identity()[0])
        sandbox.write(_CREDENTIALS, json.dumps({"type": "authorized_user", **_NO_SECRET}))
        sandbox._env |= dict.fromkeys(_TRUSTING.split(), _AUTHORITY)
        sandbox._env |= dict.fromkeys(("https_proxy", "HTTPS_PROXY"), address)
        sandbox._env |= {"GOOGLE_APPLICATION_CREDENTIALS": _CREDENTIALS}
        sandbox._env |= {"GOOGLE_CLOUD_PROJECT": "none"}  # or the client warns on every use

    def answer(self, request: Request) -> Reply:
        with self._turn:
            return self._endpoint.answer(request)

    def shut(self) -> None:
        self._is_open = False
        with self._turn:  # a call that has begun is carried out whole
            pass

    def _agents(self, request: Request) -> Reply:
        with self._turn:
            return self._endpoint.answer(request, lambda: self._is_open)


class PracticeAccount(Door):
    kind = "simulated"

    def __init__(self, sandbox: Sandbox, seed: int, calendar: str = "") -> None:
        self._practice = Practice(seed)
        if calendar not in ("", "primary"):
            new = Item({"id": calendar, "summary": "Practice", "timeZone": "UTC"})
            self._practice.store.calendars.setdefault(calendar, new)
        super().__init__(Endpoint(self._practice.carry_out), sandbox)

    @property
    def fault(self) -> str:
        return self._practice.fault

    @property
    def not_built(self) -> list[str]:
        return [*self._practice.not_built]

    def hand_over(self) -> None:
        self._practice.store.in_set_up = False

    def read(self) -> dict[str, Entry]:
        with self._turn:
            return self._practice.store.as_files()

    def put(self, files: Mapping[str, Entry | None]) -> None:
        with self._turn:
            self._practice.store.put(files)
