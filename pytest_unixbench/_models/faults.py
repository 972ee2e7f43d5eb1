"""Tell apart the ways in which a model call goes wrong."""

import math
import re
import time
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from typing import Any, Literal

from pytest_unixbench._data.text import one_line
from pytest_unixbench._models.server import hide_keys

Kind = Literal["passing", "timeout", "rejected", "fatal", "overflow", "no_tools", "refusal"]

_OVERFLOW = re.compile(
    r"context.{0,12}(length|window|size)|prompt is too long|maximum.{0,30}tokens"
    r"|too many (input )?tokens|input.{0,20}too long|max.model.len|string_too_long"
)
_NO_TOOLS = re.compile(
    r"support.{0,20}(tool|function)|tool.{0,30}(not supported|unsupported)|enable-auto-tool-choice"
    r"|tools param requires|unsupported.{0,40}tool"
)
_UNKNOWN_MODEL = re.compile(
    r"model_not_found|wrong_endpoint|not a valid model|(unknown|invalid|no such) model"
    r"|model.{0,100}(does not exist|not found)"
)
_NO_CREDIT = re.compile(
    r"insufficient_quota|payment_required|token_limit_exceeded|credit balance|limit_source"
    r"|(key|budget) limit exceeded|region_restricted"
)
_STATUS_OF_TYPE = {"authentication": 401, "payment_required": 402, "context_length_exceeded": 400}


@dataclass(frozen=True)
class Fault:
    kind: Kind
    message: str
    retry_after: float = 0


def classify(status: int, error: Any, retry_after: str | None = None) -> Fault:
    """`error` is the body's error object. Inside a 200, its own code stands for the status."""
    details = as_dict(error)
    named = str(as_dict(details.get("metadata")).get("error_type") or details.get("code"))
    if status == 200:
        status = int(named) if named.isdecimal() else _STATUS_OF_TYPE.get(named, 502)
        status = details["code"] if isinstance(details.get("code"), int) else status
    availability = as_dict(details.get("availability"))
    wait = _seconds(retry_after or availability.get("retry_after"))
    kind = _kind(status, named, str(error)[:20_000].lower(), availability.get("retryable"))
    said = one_line(hide_keys(str(details.get("message") or error or "no message")), 400)
    advice = {401: "the key was refused", 402: "there is no credit"}.get(status)
    return Fault(
        kind, f"{advice + ' ' if advice and kind == 'fatal' else ''}(HTTP {status}) {said}", wait
    )


def _kind(status: int, named: str, words: str, retryable: Any) -> Kind:
    if retryable is True or "in_flight_budget" in words:
        return "passing"
    if status in (401, 402) or "insufficient_quota" in words:
        return "fatal"
    if status in (408, 409, 425, 429) or (status >= 500 and not _is_relayed_overflow(words)):
        return "rejected" if retryable is False else "passing"
    if named == "refusal":
        return "refusal"
    if status == 413 or (_OVERFLOW.search(words) and "constraint_filtered" not in words):
        return "overflow"
    if _NO_TOOLS.search(words):
        return "no_tools"
    if status in (404, 405) or _UNKNOWN_MODEL.search(words) or _NO_CREDIT.search(words):
        return "fatal"
    return "rejected"


def _is_relayed_overflow(words: str) -> bool:
    return "context_length_exceeded" in words or "maximum context length" in words


def _seconds(value: Any) -> float:
    try:
        seconds = float(value)
    except (TypeError, ValueError):
        try:
            seconds = parsedate_to_datetime(value).timestamp() - time.time()
        except (TypeError, ValueError, AttributeError):
            return 0
    return max(seconds, 0) if math.isfinite(seconds) else 0


def as_dict(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}
