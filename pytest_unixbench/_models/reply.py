"""Read a server's answer, trusting nothing about its shape."""

import json
from dataclasses import dataclass
from typing import Any

from pytest_unixbench._data.result import Usage
from pytest_unixbench._data.text import well_formed
from pytest_unixbench._data.transcript import ToolCall
from pytest_unixbench._models.faults import Fault, as_dict, classify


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
    return Usage(
        input_tokens=_count(usage.get("prompt_tokens")),
        output_tokens=_count(usage.get("completion_tokens")),
        cached_tokens=_count(as_dict(usage.get("prompt_tokens_details")).get("cached_tokens")),
        reasoning_tokens=_count(
            as_dict(usage.get("completion_tokens_details")).get("reasoning_tokens")
        ),
        cost=_amount(usage.get("cost")),
    )


def read_reply(body: Any, call_prefix: str) -> ModelReply | Fault:
    choices = as_dict(body).get("choices")
    choice = as_dict(choices[0]) if isinstance(choices, list) and choices else {}
    if error := as_dict(body).get("error") or choice.get("error"):
        return classify(200, error)
    if choice.get("finish_reason") == "error" or not isinstance(choice.get("message"), dict):
        return classify(200, f"the answer holds no reply: {str(body)[:300]}")
    message = choice["message"]
    text = _text(message.get("content")) or _text(message.get("refusal"))
    calls = _calls(message.get("tool_calls"), call_prefix)
    # Some providers refuse an empty message, or arguments that are not an object, in the history.
    back: dict[str, Any] = {"role": "assistant", "content": text if text.strip() else None}
    if calls:
        back["tool_calls"] = [
            {
                **{
                    key: value for key, value in as_dict(original).items() if key == "extra_content"
                },
                "id": call.id,
                "type": "function",
                "function": {
                    "name": call.name,
                    "arguments": "{}" if arguments_of(call) is None else call.arguments or "{}",
                },
            }
            for call, original in zip(calls, message["tool_calls"], strict=True)
        ]
    elif not back["content"]:
        back["content"] = "(empty reply)"
    back |= {
        key: message[key] for key in ("reasoning_details", "reasoning_content") if message.get(key)
    }
    details = message.get("reasoning_details")
    reasoning = _text(message.get("reasoning") or message.get("reasoning_content") or details)
    finish_reason, provider = _text(choice.get("finish_reason")), _text(body.get("provider"))
    return ModelReply(text, calls, reasoning, finish_reason or None, provider or None, back)


def arguments_of(call: ToolCall) -> dict[str, Any] | None:
    try:
        value = json.loads(call.arguments or "{}")
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None


def _calls(given: Any, prefix: str) -> list[ToolCall]:
    calls: dict[str, ToolCall] = {}
    for index, call in enumerate(map(as_dict, given) if isinstance(given, list) else []):
        function, name = as_dict(call.get("function")), _text(call.get("id"))
        name = name if name and name not in calls else f"{prefix}_{index}"
        arguments = function.get("arguments") or ""
        calls[name] = ToolCall(
            id=name,
            name=_text(function.get("name")) or "unnamed",
            arguments=arguments if isinstance(arguments, str) else json.dumps(arguments),
        )
    return list(calls.values())


def _text(value: Any) -> str:
    if isinstance(value, list):
        return "".join(
            _text(part.get("text") or part.get("summary")) for part in map(as_dict, value)
        )
    return well_formed(value) if isinstance(value, str) else ""


def _amount(value: Any) -> float | None:
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    return float(value) if is_number and 0 <= value < 1e15 else None


def _count(value: Any) -> int:
    return int(_amount(value) or 0)
