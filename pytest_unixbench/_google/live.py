"""The user's own account. Calls are made anew on this machine, and only here get a token."""

import hashlib
import json
import random
import time
from collections.abc import Mapping
from urllib.parse import quote

import requests
from filelock import FileLock
from google.auth.exceptions import RefreshError, TransportError
from google.auth.transport.requests import AuthorizedSession
from google.oauth2.credentials import Credentials

from pytest_unixbench._data.errors import RunStopped, UsageError
from pytest_unixbench._data.snapshot import Entry
from pytest_unixbench._data.text import one_line
from pytest_unixbench._google import login, multipart
from pytest_unixbench._google.account import Door
from pytest_unixbench._google.client import Client, GoogleError
from pytest_unixbench._google.discovery import Call
from pytest_unixbench._google.endpoint import Endpoint
from pytest_unixbench._google.practice.registry import HANDLERS
from pytest_unixbench._google.studio.calendar import refuse_primary
from pytest_unixbench._google.wire import ApiError, Reply, not_built
from pytest_unixbench._sandboxes.sandbox import Sandbox

RETRIES, FIRST_WAIT_SECONDS = 5, 1.0
_LONGEST_WAIT_SECONDS, _TIMEOUT_SECONDS, _MOST_REPLY_BYTES = 60, 60, 64 * 2**20


class Live:
    def __init__(self, stored: login.Login) -> None:
        credentials = Credentials(
            None,
            refresh_token=stored.refresh_token,
            token_uri=stored.token_uri,
            client_id=stored.client_id,
            client_secret=stored.client_secret,
        )
        self._session = AuthorizedSession(credentials)
        self.fault = ""
        self.not_built: dict[str, None] = {}

    def carry_out(self, call: Call) -> Reply:
        """Only the practice account's methods: forwarding and `watch` would outlast the attempt."""
        if call.method.id not in HANDLERS.keys() - {"calendar.calendarList.patch"}:  # for set-up
            self.not_built[str(refusal := not_built(call.method.id))] = None
            return refusal.reply
        verb = call.method.facts["httpMethod"]
        for number in range(RETRIES + 1):
            reply = self._send(call)
            if number and verb == "DELETE" and reply.status in (404, 410):
                return Reply(204)  # an earlier try did it
            # After a server's error, a message may have been sent all the same.
            is_worth_another = _is_throttled(reply) or (reply.status >= 500 and verb != "POST")
            if not is_worth_another or number == RETRIES:
                break
            asked = reply.headers.get("retry-after", "")
            usual = FIRST_WAIT_SECONDS * 2**number * random.uniform(1, 1.5)
            time.sleep(min(int(asked) if asked.isdecimal() else usual, _LONGEST_WAIT_SECONDS))
        if _is_throttled(reply) or reply.status >= 500 or reply.status == 401:
            self.fault = f"Google failed on {call.method.id}: {GoogleError.of(reply)}"
        return reply

    def close(self) -> None:
        self._session.close()

    def _send(self, call: Call) -> Reply:
        try:
            url, query, headers, body = _encoded(call)
            with self._session.request(
                call.method.facts["httpMethod"],
                url,
                params=query,
                data=body,
                headers=headers,
                timeout=_TIMEOUT_SECONDS,
                allow_redirects=False,
                stream=True,
            ) as got:
                content = bytearray()
                for piece in got.iter_content(2**20):
                    content += piece
                    if len(content) > _MOST_REPLY_BYTES:
                        raise ApiError(413, f"The reply is past {_MOST_REPLY_BYTES >> 20} MB.")
        except ApiError as error:
            return error.reply
        except RefreshError as error:  # its words are left out, as they may quote a token
            again = "Google refused the stored login: run `unixbench google login`"
            return ApiError(503 if error.retryable else 401, again).reply
        except (requests.RequestException, TransportError) as error:
            return ApiError(503, f"Google cannot be reached ({type(error).__name__}).").reply
        credentials, whole = self._session.credentials, bytes(content)
        for secret in (credentials.token, credentials.refresh_token, credentials.client_secret):
            whole = whole.replace(secret.encode(), b"[hidden]")
        kept = {n: got.headers[n] for n in ("content-type", "retry-after") if n in got.headers}
        return Reply(got.status_code, whole, kept)


class LiveAccount(Door):
    kind = "live"

    def __init__(self, sandbox: Sandbox) -> None:
        """Waits until no other attempt, of any run, is using the account."""
        try:
            stored = login.load()
        except UsageError as error:
            raise RunStopped(str(error)) from None
        name = hashlib.sha256(stored.address.encode()).hexdigest()[:16]
        sandbox._closing.enter_context(FileLock(login.path().with_name(f"{name}.lock")))
        self._live = Live(stored)
        sandbox._closing.callback(self._live.close)
        super().__init__(Endpoint(self._live.carry_out), sandbox)

    @property
    def not_built(self) -> list[str]:
        return [*self._live.not_built]

    @property
    def fault(self) -> str:
        return self._live.fault

    def hand_over(self) -> None:
        pass

    def read(self) -> dict[str, Entry]:
        return {}

    def put(self, files: Mapping[str, Entry | None]) -> None:
        raise UsageError("the audit does not use a live account")


def whose(stored: login.Login, calendar: str | None = None) -> str:
    """The account's address, once it has answered and the calendar is seen to be fit for use."""
    live = Live(stored)
    try:
        client = Client(Endpoint(live.carry_out).answer)
        if calendar:
            refuse_primary(client, calendar)
            if not calendar.endswith("@group.calendar.google.com"):  # shared with this account
                raise UsageError(
                    f"{calendar} is someone's primary calendar, which tasks would empty."
                )
        return one_line(client.gmail.users().getProfile(userId="me").execute()["emailAddress"])
    except GoogleError as error:
        raise UsageError(f"the live Google account cannot be used: {error}") from None
    finally:
        live.close()


def _is_throttled(reply: Reply) -> bool:
    return reply.status == 429 or (
        reply.status == 403 and b"atelimitexceeded" in reply.body.lower()
    )


def _encoded(call: Call) -> tuple[str, dict[str, object], dict[str, str], bytes | None]:
    method, query, path = call.method, dict(call.parameters), call.method.path
    for name in method.pattern.groupindex:
        if not (value := query.pop(name)).strip("."):  # it would lead to another method
            raise ApiError(404, f"Not found: {value}")
        path = path.replace(f"{{{name}}}", quote(value, safe=""))
    query = {name: json.dumps(v) if isinstance(v, bool) else v for name, v in query.items()}
    headers = {"content-type": "application/json"}
    body = None if call.body is None else json.dumps(call.body).encode()
    if call.media:
        parts = [(headers, body or b"{}"), ({"content-type": call.media.type}, call.media.content)]
        headers, body = multipart.join("related", parts)
        path, query["uploadType"] = f"/upload{path}", "multipart"
    return method.api["rootUrl"].rstrip("/") + path, query, headers, body
