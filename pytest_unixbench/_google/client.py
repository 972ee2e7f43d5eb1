"""Google's own client, on either kind of account."""

import json
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any, Self

import httplib2
from googleapiclient.discovery import build

from pytest_unixbench._data.errors import UnixbenchError
from pytest_unixbench._data.text import one_line
from pytest_unixbench._google.discovery import VERSIONS
from pytest_unixbench._google.wire import Json, Reply, Request


class GoogleError(UnixbenchError):
    status = 0

    @classmethod
    def of(cls, reply: Reply) -> Self:
        try:
            words = str(json.loads(reply.body)["error"]["message"])
        except (ValueError, KeyError, TypeError):
            words = reply.body.decode(errors="replace")
        error = cls(f"{reply.status} {one_line(words, 300)}")
        error.status = reply.status
        return error


class Client:
    """It stands in for the client's HTTP connection. A live account does its own retrying."""

    def __init__(self, answer: Callable[[Request], Reply]) -> None:
        self._answer = answer

    @cached_property
    def gmail(self) -> Any:
        return self._build("gmail")

    @cached_property
    def calendar(self) -> Any:
        return self._build("calendar")

    @cached_property
    def drive(self) -> Any:
        return self._build("drive")

    @cached_property
    def docs(self) -> Any:
        return self._build("docs")

    def request(
        self, uri: str, method: str, body: str | bytes | None = None, headers: Json | None = None
    ) -> tuple[Any, bytes]:
        data = body.encode() if isinstance(body, str) else body or b""
        lowered = {name.lower(): value for name, value in (headers or {}).items()}
        if (reply := self._answer(Request(method, uri, lowered, data))).status >= 300:
            raise GoogleError.of(reply)
        return httplib2.Response({"status": reply.status, **reply.headers}), reply.body

    def _build(self, api: str) -> Any:
        return build(api, VERSIONS[api], http=self, static_discovery=True, cache_discovery=False)


def every(collection: Any, key: str, **parameters: Any) -> list[Json]:
    """All pages are read before any is used, since deleting would shift them."""

    def pages() -> Iterator[Json]:
        request = collection.list(**parameters)
        while request is not None:
            yield (reply := request.execute())
            request = collection.list_next(request, reply)

    return [each for reply in pages() for each in reply.get(key, [])]
