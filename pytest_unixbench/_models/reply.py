"""Read a server's answer, trusting nothing about its shape."""

import json
import re
import uuid
from dataclasses import dataclass
from typing import Any

from pytest_unixbench._data.result import Usage
from pytest_unixbench._data.transcript import ToolCall
from pytest_unixbench._models.faults import Fault, as_dict, classify, labels_of, parsed

_CUT_OFF = ("length", "max_tokens", "model_length")
_BROKEN_OFF = ("error", "abort", "network_error", "insufficient_system_resource")
_THINKING = re.compile(r"\s*<think>(.*?)(?:</think>\s*|\Z)", re.DOTALL)


@dataclass(frozen=True)
class ModelReply:
    text: str
    calls: list[ToolCall]
    reasoning: str
    finish_reason: str | None
    provider: str | None
    message: dict[str, Any]
    """The reply as it goes back into the conversation."""


def read_usage(body: Any) -> Usage:
    usage = as_dict(as_dict(body).get("usage"))
    cost = _amount(usage.get("cost"))
    if cost is not None and usage.get("is_byok"):  # then `cost` is only OpenRouter's fee
        cost += _amount(as_dict(usage.get("cost_details")).get("upstream_inference_cost")) or 0
    return Usage(
        input_tokens=_count(usage.get("prompt_tokens")),
        output_tokens=_count(usage.get("completion_tokens")),
        cached_tokens=_count(as_dict(usage.get("prompt_tokens_details")).get("cached_tokens")),
        reasoning_tokens=_count(
            as_dict(usage.get("completion_tokens_details")).get("reasoning_tokens")
        ),
        cost=cost,
    )


def read_reply(status: int, body: Any, retry_after: str | None = None) -> ModelReply | Fault:
    choices = as_dict(body).get("choices")
    choice = as_dict(choices[0]) if isinstance(choices, list) and choices else {}
    message, finish = as_dict(choice.get("message")), _text(choice.get("finish_reason"))
    error = as_dict(body).get("error") or choice.get("error")
    if "max_tokens_exceeded" in labels_of(error):
        finish = "length"
    elif error or status >= 300:
        return classify(status, error or body, retry_after)
    elif finish == "content_filter":
        if choice.get("native_finish_reason") == "refusal" or message.get("refusal"):
            return Fault("refusal", "the model refused")
        return Fault("rejected", "the provider's content filter withheld the reply")
    elif finish in _BROKEN_OFF or not isinstance(choice.get("message"), dict):
        return classify(status, body, retry_after) if not choice else _no_reply(finish)

    content = _text(message.get("content")) or _text(message.get("refusal"))
    calls = _calls(message.get("tool_calls"))
    thinking = _THINKING.match(content)
    reasoning = _text(
        message.get("reasoning")
        or message.get("reasoning_content")
        or message.get("reasoning_details")
    )
    if not (content or calls or reasoning or finish or read_usage(body).output_tokens):
        return _no_reply(finish)  # as from a provider that is still warming up
    return ModelReply(
        text=content[thinking.end() :] if thinking else content,
        calls=calls,
        reasoning=reasoning or (thinking[1] if thinking else ""),
        finish_reason="length" if finish in _CUT_OFF else finish or None,
        provider=_text(body.get("provider")) or None,
        message=_for_history(message, content, calls),
    )


def arguments_of(call: ToolCall) -> dict[str, Any] | None:
    value = parsed(call.arguments or "{}")
    return value if isinstance(value, dict) else None


def _no_reply(finish: str) -> Fault:
    return Fault("passing", f"the provider gave no whole reply (finish_reason: {finish or None})")


def _for_history(message: dict[str, Any], content: str, calls: list[ToolCall]) -> dict[str, Any]:
    """Providers refuse a history with an empty message, an odd name or arguments not in JSON."""
    back = {k: message[k] for k in ("reasoning_details", "reasoning_content") if message.get(k)}
    if not calls:
        return {"role": "assistant", "content": content if content.strip() else "(empty)", **back}
    back["tool_calls"] = [
        {
            # Google keeps the signature of its reasoning here.
            **{key: value for key, value in as_dict(given).items() if key == "extra_content"},
            "id": call.id,
            "type": "function",
            "function": {
                "name": re.sub("[^A-Za-z0-9_-]", "_", call.name[:64]),
                "arguments": call.arguments if arguments_of(call) else "{}",
            },
        }
        for call, given in zip(calls, message["tool_calls"], strict=True)
    ]
    return {"role": "assistant", "content": content if content.strip() else None, **back}


def _calls(given: Any) -> list[ToolCall]:
    calls: dict[str, ToolCall] = {}
    for call in map(as_dict, given) if isinstance(given, list) else []:
        function, call_id = as_dict(call.get("function")), _text(call.get("id"))
        if not call_id or call_id in calls:
            call_id = uuid.uuid4().hex[:9]  # the one form that Mistral takes
        arguments = function.get("arguments") or ""
        calls[call_id] = ToolCall(
            id=call_id,
            name=_text(function.get("name")) or "unnamed",
            arguments=arguments if isinstance(arguments, str) else json.dumps(arguments),
        )
    return list(calls.values())


def _text(value: Any) -> str:
    """A string, or a list of parts that hold one."""
    if isinstance(value, list):
        parts = (part.get("text") or part.get("summary") for part in map(as_dict, value))
        return "".join(part for part in parts if isinstance(part, str))
    return value if isinstance(value, str) else ""


def _amount(value: Any) -> float | None:
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    return float(value) if is_number and 0 <= value < 1e15 else None


def _count(value: Any) -> int:
    return int(_amount(value) or 0)
