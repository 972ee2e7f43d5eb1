"""The two ways for a model to act: tool calls, or one fenced block a reply."""

import math
import re
from dataclasses import dataclass, field
from typing import Any

from pytest_unixbench._data.transcript import ToolCall
from pytest_unixbench._models.reply import ModelReply, arguments_of

DEFAULT_TIMEOUT = 60
MAX_CALLS = 32

_SITUATION = """\
You work on a Linux machine through one bash shell, which keeps its directory and variables. \
It starts in /workspace. Nobody will answer questions, so do the task yourself."""

TOOLS_PROMPT = f"""{_SITUATION}

Run commands with the `bash` tool. If one is still running or waits for input, the `type` tool \
types into it or waits longer. When the task is done, reply without a tool call: that ends your \
work. If the task is a question, give the answer in that last reply."""

TEXT_PROMPT = f"""{_SITUATION}

To run a command, reply with exactly one fenced block, like this:

```bash
ls -l
```

You are then shown its output. If it is still running, a block marked `type` types its lines into \
it, a block marked `keys` presses keys by name (Escape Enter Up Ctrl-C), and an empty `type` block \
waits longer. When the task is done, reply with no block: that ends your work. If the task is a \
question, give the answer in that last reply."""


def _tool(name: str, description: str, required: list[str], **parameters: Any) -> dict[str, Any]:
    timeout = {"type": "number", "description": f"Seconds to wait; {DEFAULT_TIMEOUT} by default."}
    schema = {
        "type": "object",
        "properties": {**parameters, "timeout": timeout},
        "required": required,
    }
    return {
        "type": "function",
        "function": {"name": name, "description": description, "parameters": schema},
    }


TOOLS = [
    _tool(
        "bash",
        "Run a command. It is left running if it outlasts the timeout or waits for input. "
        "A command that is still running is interrupted first.",
        ["command"],
        command={"type": "string", "description": "One or more lines of bash."},
    ),
    _tool(
        "type",
        "Type into the command that is still running: first `text`, then `keys`. "
        "With neither, wait for it.",
        [],
        text={"type": "string", "description": "Typed as it is. End a line with a newline."},
        keys={
            "type": "array",
            "items": {"type": "string"},
            "description": "Keys by name: Enter, Escape, Tab, Up, PageDown, F1, Ctrl-C, Ctrl-D...",
        },
    ),
]


@dataclass(frozen=True)
class Request:
    """What the model asked for: a command, typing, or something that gets a complaint."""

    call_id: str | None = None
    command: str | None = None
    text: str = ""
    keys: list[str] = field(default_factory=list)
    timeout: float = DEFAULT_TIMEOUT
    complaint: str = ""
    remark: str = ""


def read_tool_calls(reply: ModelReply) -> list[Request]:
    too_many = f"Not run: a reply may make {MAX_CALLS} calls at most."
    return [
        _read_call(call, reply) if index < MAX_CALLS else Request(call.id, complaint=too_many)
        for index, call in enumerate(reply.calls)
    ]


def _read_call(call: ToolCall, reply: ModelReply) -> Request:
    arguments = arguments_of(call)
    if call.name not in ("bash", "type"):
        return Request(
            call.id, complaint=f"There is no tool {call.name!r:.60}, only bash and type."
        )
    if arguments is None:
        why = (
            "your reply was cut off; write less" if reply.finish_reason == "length" else "try again"
        )
        return Request(call.id, complaint=f"Not run: the arguments are not a JSON object; {why}.")
    timeout = _timeout(arguments.get("timeout"))
    if call.name == "bash":
        if not isinstance(arguments.get("command"), str):
            return Request(call.id, complaint="Not run: `command` must be a string.")
        return Request(call.id, command=arguments["command"], timeout=timeout)
    text, keys = arguments.get("text") or "", arguments.get("keys") or []
    keys = keys.split() if isinstance(keys, str) else keys
    if not isinstance(keys, list) or not all(isinstance(part, str) for part in (text, *keys)):
        return Request(
            call.id, complaint="Not typed: `text` is a string, `keys` a list of strings."
        )
    return Request(call.id, text=text, keys=keys, timeout=timeout)


def _timeout(value: Any) -> float:
    try:
        seconds = float(value)
    except (TypeError, ValueError, OverflowError):
        return DEFAULT_TIMEOUT
    return seconds if seconds > 0 and math.isfinite(seconds) else DEFAULT_TIMEOUT


_FENCE = re.compile(r"( {0,8})(`{3,})[ \t]*([\w+-]*)[ \t]*")
_HEREDOC = re.compile(r"""(?<!<)<<-?\s*['"\\]?([A-Za-z_]\w*)""")
_COMMAND_TAGS = ("", "bash", "sh", "shell", "zsh")


def read_block(reply: ModelReply) -> list[Request]:
    blocks = fenced_blocks(reply.text)
    # With a marked block at hand, an unmarked one is quoted output.
    usable = [b for b in blocks if b[0] in (*_COMMAND_TAGS, "type", "keys")]
    usable = [block for block in usable if block[0]] or usable
    if not usable:
        return []
    tag, body, closed = usable[0]
    if not closed and reply.finish_reason == "length":
        return [Request(complaint="Not run: your reply was cut off inside the block; write less.")]
    remark = "[Only the first block was used.]" if len(usable) > 1 else ""
    if tag == "keys":
        return [Request(keys=body.split(), remark=remark)]
    if tag == "type":
        return [Request(text=f"{body}\n" if body else "", remark=remark)]
    return [Request(command=body, remark=remark)]


def fenced_blocks(text: str) -> list[tuple[str, str, bool]]:
    """Each block's tag and body, and whether it was closed. A fence in a heredoc is its text."""
    blocks, lines, index = [], text.replace("\r\n", "\n").split("\n"), 0
    last_seen = {line.strip(): number for number, line in enumerate(lines)}
    while index < len(lines):
        opening = _FENCE.fullmatch(lines[index])
        start = index = index + 1
        if not opening:
            continue
        heredoc = None
        while index < len(lines):
            line = lines[index].strip()
            if heredoc:
                heredoc = None if line == heredoc else heredoc
            elif line.startswith(opening[2]) and not line.strip("`"):
                break
            elif (found := _HEREDOC.search(line)) and last_seen.get(found[1], 0) > index:
                heredoc = found[1]
            index += 1
        body = "\n".join(line.removeprefix(opening[1]) for line in lines[start:index])
        blocks.append((opening[3].lower(), body, index < len(lines)))
        index += 1
    return blocks
