"""Requests, replies and errors, as Google's APIs have them."""

import json
from dataclasses import dataclass, field
from typing import Any

Json = dict[str, Any]

MAX_REQUEST_BYTES = 8 * 2**20
_KINDS = {
    400: ("INVALID_ARGUMENT", "invalid"),
    401: ("UNAUTHENTICATED", "authError"),
    403: ("PERMISSION_DENIED", "forbidden"),
    404: ("NOT_FOUND", "notFound"),
    409: ("ALREADY_EXISTS", "duplicate"),
    410: ("NOT_FOUND", "deleted"),
    413: ("INVALID_ARGUMENT", "uploadTooLarge"),
    500: ("INTERNAL", "internalError"),
    501: ("UNIMPLEMENTED", "notImplemented"),
    503: ("UNAVAILABLE", "backendError"),
}


@dataclass(frozen=True)
class Request:
    verb: str
    url: str
    headers: dict[str, str] = field(default_factory=dict)
    """With their names in lower case."""
    body: bytes = b""


@dataclass(frozen=True)
class Media:
    content: bytes
    type: str


@dataclass(frozen=True)
class Reply:
    status: int
    body: bytes = b""
    headers: dict[str, str] = field(default_factory=dict)


def json_reply(value: object, status: int = 200) -> Reply:
    text = json.dumps(value, indent=2, ensure_ascii=False) + "\n"
    kind = {"content-type": "application/json; charset=UTF-8"}
    return Reply(status, text.encode(errors="replace"), kind)


class ApiError(Exception):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message[:1000])
        self.status = status

    @property
    def reply(self) -> Reply:
        name, reason = _KINDS[self.status]
        errors = [{"message": str(self), "domain": "global", "reason": reason}]
        error = {"code": self.status, "message": str(self), "errors": errors, "status": name}
        return json_reply({"error": error}, self.status)


def invalid(message: str) -> ApiError:
    return ApiError(400, message)


def not_built(what: str) -> ApiError:
    return ApiError(501, f"This account does not implement {what}.")


def too_large() -> ApiError:
    return ApiError(413, f"A request or an upload may have up to {MAX_REQUEST_BYTES >> 20} MB.")
