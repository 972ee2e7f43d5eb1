"""Turn HTTP requests into calls that fit the discovery documents, for either kind of account."""

import json
import re
from collections.abc import Callable
from dataclasses import replace
from http.client import responses
from itertools import count
from urllib.parse import parse_qs, urljoin, urlsplit

from pytest_unixbench._google import discovery, multipart
from pytest_unixbench._google.discovery import Call, Method
from pytest_unixbench._google.wire import (
    MAX_REQUEST_BYTES,
    ApiError,
    Json,
    Media,
    Reply,
    Request,
    invalid,
    json_reply,
    too_large,
)

TOKEN_HOST = "oauth2.googleapis.com"
_NO_TOKEN = {"access_token": "none-is-needed", "token_type": "Bearer", "expires_in": 10**6}
_CREDENTIALS = ("access_token", "oauth_token", "key")
_MOST_OPEN_UPLOADS, _MOST_BATCH_BYTES = 8, 32 * 2**20
_ANY_BYTES = "application/octet-stream"


class Endpoint:
    def __init__(self, carry_out: Callable[[Call], Reply]) -> None:
        self._carry_out = carry_out
        self._uploads: dict[str, Call] = {}
        self._numbers = count(1)

    def answer(self, request: Request, is_in_time: Callable[[], bool] = lambda: True) -> Reply:
        """The time is asked anew for each call of a batch."""
        try:
            if not is_in_time():
                raise ApiError(403, "The attempt is over.")
            return self._answer(request, is_in_time)
        except ApiError as error:
            return error.reply

    def _answer(self, request: Request, is_in_time: Callable[[], bool]) -> Reply:
        try:
            address = urlsplit(request.url)
        except ValueError:
            raise invalid("The address is malformed.") from None
        host, path = address.hostname or "", address.path
        query = parse_qs(address.query, keep_blank_values=True)
        if (host, path) == (TOKEN_HOST, "/token"):  # the client will not go on without one
            return json_reply(_NO_TOKEN)
        if api := _described(host, path):
            return json_reply(discovery.document(api))
        if re.match("/batch(/|$)", path) and request.verb == "POST":
            return self._batch(request, is_in_time)
        if "upload_id" in query:
            return self._go_on_uploading(query["upload_id"][0], request)
        if verb := request.headers.get("x-http-method-override"):
            request = replace(request, verb=verb)
            if verb == "GET":  # as the client sends a long query
                query |= parse_qs(request.body.decode(errors="replace"))
        plain_path = re.sub("^(/resumable)?/upload", "", path)
        method, parameters = discovery.find_method(request.verb, host, plain_path)
        upload = query.pop("uploadType", [""])[0]
        parameters |= discovery.read_query(method, query)
        call = Call(method, {k: v for k, v in parameters.items() if k not in _CREDENTIALS})
        if plain_path != path:
            return self._upload(call, upload, request)
        return self._carry_out(replace(call, body=_body(method, request.body)))

    def _upload(self, call: Call, how: str, request: Request) -> Reply:
        method, kind = call.method, request.headers.get("content-type", _ANY_BYTES)
        if not method.facts.get("supportsMediaUpload"):
            raise invalid(f"{method.id} takes no upload.")
        how = how or ("multipart" if kind.startswith("multipart/") else "media")
        if how == "media":
            return self._carry_out(replace(call, body={}, media=Media(request.body, kind)))
        if how == "multipart":
            if len(parts := multipart.split(kind, request.body)) != 2:
                raise invalid("A multipart upload has two parts: the metadata, then the content.")
            media = Media(multipart.content(parts[1]), parts[1][0].get("content-type", _ANY_BYTES))
            return self._carry_out(replace(call, body=_body(method, parts[0][1]), media=media))
        if how != "resumable":
            raise invalid("uploadType must be media, multipart or resumable.")
        number = str(next(self._numbers))
        media = Media(b"", request.headers.get("x-upload-content-type", _ANY_BYTES))
        self._uploads[number] = replace(call, body=_body(method, request.body), media=media)
        self._uploads = dict(list(self._uploads.items())[-_MOST_OPEN_UPLOADS:])
        return Reply(200, headers={"location": f"{request.url}&upload_id={number}"})

    def _go_on_uploading(self, number: str, request: Request) -> Reply:
        if not (call := self._uploads.get(number)) or not call.media:
            raise ApiError(404, f"No such upload is open. Up to {_MOST_OPEN_UPLOADS} can be.")
        size = len(request.body)
        given = request.headers.get("content-range", f"bytes 0-{size}/{size}")
        if not (span := re.fullmatch(r"bytes (?:\*|(\d{1,12})-\d+)/(\*|\d{1,12})", given)):
            raise invalid(f"Invalid Content-Range: {given}")
        content = call.media.content
        if int(span[1] or 0) > len(content):
            raise invalid(f"The upload has only {len(content)} bytes so far.")
        content = content[: int(span[1])] + request.body if span[1] else content
        if len(content) > MAX_REQUEST_BYTES:
            raise too_large()
        self._uploads[number] = replace(call, media=replace(call.media, content=content))
        if span[2] == "*" or len(content) < int(span[2]):
            return Reply(308, headers={"range": f"bytes=0-{len(content) - 1}"} if content else {})
        return self._carry_out(self._uploads.pop(number))

    def _batch(self, request: Request, is_in_time: Callable[[], bool]) -> Reply:
        replies: list[multipart.Part] = []
        for headers, inner in multipart.split(
            request.headers.get("content-type", ""), request.body
        ):
            line = re.match(r"(\w+) (/(?!batch|/)\S*|https://[\w.]+/(?!batch)\S*)", _text(inner))
            if not line:
                reply = invalid("A part of a batch must begin as `GET /path HTTP/1.1`.").reply
            elif sum(len(body) for _, body in replies) > _MOST_BATCH_BYTES:
                reply = invalid(f"The batch's replies are past {_MOST_BATCH_BYTES >> 20} MB.").reply
            else:
                url = urljoin(request.url, line[2])
                reply = self.answer(Request(line[1], url, *multipart.headed(inner)), is_in_time)
            name = f"<response-{headers.get('content-id', '').strip('<>')}>"
            replies.append(({"content-type": "application/http", "content-id": name}, raw(reply)))
        headers, body = multipart.join("mixed", replies)
        return Reply(200, body, headers)


def raw(reply: Reply) -> bytes:
    headers = reply.headers | {"content-length": str(len(reply.body))}
    status = f"HTTP/1.1 {reply.status} {responses.get(reply.status, 'Unknown')}"
    return multipart.with_head(status, headers, reply.body)


def _text(data: bytes) -> str:
    return data.partition(b"\n")[0].decode(errors="replace")


def _described(host: str, path: str) -> str | None:
    for api, version in discovery.VERSIONS.items():
        if path == f"/discovery/v1/apis/{api}/{version}/rest":
            return api
        if (host, path) == (f"{api}.googleapis.com", "/$discovery/rest"):
            return api
    return None


def _body(method: Method, data: bytes) -> Json | None:
    if "request" not in method.facts:
        return None
    try:
        value = json.loads(data.strip() or b"{}")
        json.dumps(value, ensure_ascii=False).encode()  # half a character could not be stored
        return dict(discovery.conformed(method, method.facts["request"], value, "body") or {})
    except (ValueError, RecursionError) as error:
        raise invalid(f"Invalid JSON payload received. {error}") from None
