"""An HTTPS proxy that answers for Google's hosts itself, and connects to nothing."""

import contextlib
import io
import ssl
from collections.abc import Callable
from functools import cache
from typing import Any

import h11
import trustme

from pytest_unixbench._google.discovery import HOSTS
from pytest_unixbench._google.endpoint import TOKEN_HOST, raw
from pytest_unixbench._google.wire import (
    MAX_REQUEST_BYTES,
    ApiError,
    Reply,
    Request,
    invalid,
    too_large,
)

_SERVED = (*HOSTS, TOKEN_HOST)
_PIECE = 65536


@cache
def identity() -> tuple[bytes, ssl.SSLContext]:
    """The authority that a sandbox is to trust. Its key lives and dies with this process."""
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert(*_SERVED).configure_cert(context)
    return authority.cert_pem.bytes(), context


def serve(stream: io.RawIOBase, answer: Callable[[Request], Reply]) -> None:
    with contextlib.suppress(OSError, h11.ProtocolError):
        opening = _next(h11.Connection(h11.SERVER), stream)
        if not isinstance(opening, h11.Request):
            return
        host = opening.target.decode().lower().removesuffix(":443")
        if opening.method != b"CONNECT" or host not in _SERVED:
            # Clients show only this line of a proxy's refusal.
            reason = f"Only these can be reached, over HTTPS: {', '.join(HOSTS)}"
            stream.write(f"HTTP/1.1 403 {reason}\r\nContent-Length: 0\r\n\r\n".encode())
            return
        stream.write(b"HTTP/1.1 200 Connection established\r\n\r\n")
        inner = _Tls(stream)
        try:
            while request := _read_request(inner, host):
                reply = raw(answer(request))
                inner.write(reply.partition(b"{")[0] if request.verb == "HEAD" else reply)
                if request.headers.get("connection", "").lower() == "close":
                    return
        except ApiError as error:
            inner.write(raw(Reply(error.status, error.reply.body, {"connection": "close"})))


def _read_request(stream: "_Tls", host: str) -> Request | None:
    parser, body, size = h11.Connection(h11.SERVER), bytearray(), 0
    try:
        if not isinstance(head := _next(parser, stream), h11.Request):
            return None
        headers = {name.decode(): value.decode("latin-1") for name, value in head.headers}
        announced = int(headers.get("content-length", 0))
        if parser.they_are_waiting_for_100_continue and announced <= MAX_REQUEST_BYTES:
            stream.write(b"HTTP/1.1 100 Continue\r\n\r\n")
        elif parser.they_are_waiting_for_100_continue or announced > 8 * MAX_REQUEST_BYTES:
            raise too_large()
        # Read on past the limit: a client that is cut off while it writes sees no reply.
        while size <= 8 * MAX_REQUEST_BYTES and isinstance(e := _next(parser, stream), h11.Data):
            size += len(e.data)
            body += e.data if size <= MAX_REQUEST_BYTES else b""
    except h11.RemoteProtocolError as error:
        raise invalid(f"The request is not HTTP/1.1: {error}") from None
    if size > MAX_REQUEST_BYTES:
        raise too_large()
    path = "/" + head.target.decode(errors="replace").removeprefix(f"https://{host}").lstrip("/")
    return Request(head.method.decode(), f"https://{host}{path}", headers, bytes(body))


def _next(parser: h11.Connection, stream: "io.RawIOBase | _Tls") -> object:
    while (event := parser.next_event()) is h11.NEED_DATA:
        parser.receive_data(stream.read(_PIECE) or b"")
    return event


class _Tls:
    """On a stream that is no socket."""

    def __init__(self, stream: io.RawIOBase) -> None:
        self._stream, self._in, self._out = stream, ssl.MemoryBIO(), ssl.MemoryBIO()
        self._tls = identity()[1].wrap_bio(self._in, self._out, server_side=True)

    def read(self, size: int) -> bytes:
        return bytes(self._pump(lambda: self._tls.read(size)))

    def write(self, data: bytes) -> None:
        self._pump(lambda: self._tls.write(data))

    def _pump(self, step: Callable[[], Any]) -> Any:
        while True:
            try:
                return step()
            except ssl.SSLWantReadError:
                pass
            finally:
                unsent = memoryview(self._out.read())
                while unsent:
                    unsent = unsent[self._stream.write(unsent[: 16 * _PIECE]) or 0 :]
            if not (data := self._stream.read(_PIECE)):
                return b""
            self._in.write(data)
