"""Tell apart the ways in which a model call goes wrong.

Only "overflow" and "refusal" can lead to a scored failure, so they need the plainest evidence.
A server's labels count before its wording, and text that it quotes from the request never counts.
"""

import json
import math
import re
import time
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from typing import Any, Literal

from pytest_unixbench._data.text import one_line

Kind = Literal["passing", "timeout", "rejected", "fatal", "overflow", "no_tools", "refusal"]

_OVERFLOW = re.compile(
    r"maximum (context|prompt|model) length|(prompt|input) is too long"
    r"|(exceeds?|longer than) (the )?(model's |available |maximum )*context "
    r"(window|size|length|limit)|context (window|length) exceeded|exceeded model token limit"
    r"|input token count.{0,30}exceeds|reduce the length of the messages"
)
_NO_TOOLS = re.compile(
    r"(not|n't|that) support (tool|function)|enable-auto-tool-choice|tools param requires"
    r"|\b(tools?|function)\W?( use| calling)?( is| are)? (not supported|unsupported|not enabled)"
    r"|(unsupported|unrecognized|unknown) (request )?(param|argument|field)[\w ]{0,20}\W+tools\b"
)
_QUOTED_REQUEST = re.compile(r"""['"](input|content)\\?['"]:|input_value=""")


@dataclass(frozen=True)
class _Hopeless:
    """A fault that every other attempt would meet too."""

    advice: str
    statuses: tuple[int, ...]
    labels: tuple[str, ...]
    wording: str


_HOPELESS = (
    _Hopeless(
        "the key was refused",
        (401,),
        ("authentication", "authentication_error", "invalid_api_key"),
        r"(invalid|incorrect) api.key|api.key (is )?(not valid|invalid|expired)",
    ),
    _Hopeless(
        "there is no credit",
        (402,),
        ("payment_required", "insufficient_quota", "token_limit_exceeded", "budget_exceeded"),
        r"credit balance|insufficient (credit|balance)|(key|budget) limit exceeded",
    ),
    _Hopeless(
        "the server does not offer this model; check --model and --api-base",
        (404, 405),
        ("model_not_found", "wrong_endpoint", "region_restricted"),
        r"not a valid model|(unknown|invalid|no such) model\b"
        r"|\bmodel (\S+ )?(does not exist|(was |is )?not found)",
    ),
)


@dataclass(frozen=True)
class Fault:
    kind: Kind
    message: str
    retry_after: float = 0


def classify(status: int, body: Any, retry_after: str | None = None) -> Fault:
    """`body` is an error object or holds one. Inside a 200, its own code stands for the status."""
    error = _error_in(body)
    availability = as_dict(error.get("availability"))
    where = f"HTTP {status}"
    if status < 300:
        code = str(error.get("code") or error.get("http_status"))
        if re.fullmatch("[45][0-9][0-9]", code):
            where, status = f"{code} inside {where}", int(code)
        else:
            status = 502
    kind, advice = _kind(status, error)
    said = one_line(": ".join(_messages(error)) or str(body or "no message"), 400)
    wait = _seconds(retry_after or availability.get("retry_after"))
    return Fault(kind, f"{advice} ({where}) {said}".lstrip(), wait)


def labels_of(body: Any) -> set[str]:
    error = _error_in(body)
    names = [error.get(key) for key in ("error_type", "code", "type")]
    names.append(as_dict(error.get("metadata")).get("error_type"))
    names.append(as_dict(error.get("availability")).get("code"))
    return {name for name in names if isinstance(name, str)}


def _kind(status: int, error: dict[str, Any]) -> tuple[Kind, str]:
    labels, availability = labels_of(error), as_dict(error.get("availability"))
    words = " ".join(_QUOTED_REQUEST.split(text[:500])[0] for text in _messages(error)).lower()
    # A hold on the credit by other calls in flight ends when they do.
    on_hold = status == 402 and "in_flight_budget" in str(error.get("metadata"))
    if availability.get("retryable") is True or on_hold:
        return "passing", ""
    for case in _HOPELESS:
        if labels.intersection(case.labels):
            return "fatal", case.advice
    if status in (408, 409, 425, 429) or "rate_limit_exceeded" in labels:
        return "rejected" if availability.get("retryable") is False else "passing", ""
    if "refusal" in labels:
        return "refusal", ""
    if (
        labels & {"context_length_exceeded", "exceed_context_size_error"}
        or availability.get("excluded_by") == ["context_length"]
        or (status in (400, 413, 422) and _OVERFLOW.search(words))
        or (status >= 500 and "maximum context length" in words)  # relayed by a proxy
    ):
        return "overflow", ""
    if status in (400, 404, 422, 500, 501) and _NO_TOOLS.search(words):
        return "no_tools", ""
    if status >= 500:
        return "rejected" if availability.get("retryable") is False else "passing", ""
    if status < 400:
        return "fatal", "redirects are not followed; give the final address as --api-base"
    for case in _HOPELESS:
        if status in case.statuses or re.search(case.wording, words):
            return "fatal", case.advice
    return "rejected", ""


def _error_in(body: Any) -> dict[str, Any]:
    if isinstance(body, list) and body:  # as Google sends it
        body = body[0]
    error = as_dict(body).get("error") or body
    return {"message": error} if isinstance(error, str) else as_dict(error)


def _messages(error: dict[str, Any]) -> list[str]:
    """The server's message, and that of the provider behind it."""
    upstream = _error_in(parsed(as_dict(error.get("metadata")).get("raw")))
    texts = (error.get("message"), error.get("detail"), upstream.get("message"))
    return [text for text in texts if text and isinstance(text, str)]


def _seconds(value: Any) -> float:
    try:
        seconds = float(value)
    except (TypeError, ValueError, OverflowError):
        try:
            seconds = parsedate_to_datetime(str(value)).timestamp() - time.time()
        except (ValueError, OverflowError):
            return 0
    return max(seconds, 0) if math.isfinite(seconds) else 0


def parsed(text: Any) -> Any:
    """JSON as data, and anything else as it is."""
    try:
        return json.loads(text, parse_constant=lambda _: None)
    except (TypeError, ValueError, RecursionError):
        return text


def as_dict(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}
