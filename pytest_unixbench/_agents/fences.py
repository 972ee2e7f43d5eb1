"""Find fenced blocks as models write them, which is more loosely than Markdown allows."""

import re
from collections import deque
from typing import NamedTuple

_ONE_LINE = re.compile(r"\s*```+(?!`)(?!(?:bash|type|keys) )(?P<body>.*?[^`])```+\s*")
_ONE_LINE_MARKED = re.compile(r"```(?P<tag>bash|type|keys) (?P<body>.*?[^`])```")
_OPENING = re.compile(
    r"(?P<indent>[ \t]*+)(?P<fence>`{3,}+)[ \t]*+(?P<tag>[\w+-]*+)(?P<rest>[^`]*)"
)
_OPENING_AFTER_PROSE = re.compile(r"(?<!`)(?P<fence>`{3,}+)(?P<tag>[A-Za-z]++)\s*$")
_HEREDOC = re.compile(r"""(?<!<)<<-?\s*(?:'([^']+)'|"([^"]+)"|\\?([A-Za-z_][\w.-]*))""")
_LONGEST_FENCE_LINE = 20_000


class Block(NamedTuple):
    tag: str
    body: str
    closed: bool


def fenced_blocks(text: str) -> list[Block]:
    blocks, lines, index = [], text.replace("\r\n", "\n").split("\n"), 0
    last_seen = {line.strip(): number for number, line in enumerate(lines)}
    while index < len(lines):
        line, index = lines[index], index + 1
        if len(line) > _LONGEST_FENCE_LINE:
            continue
        if found := _ONE_LINE_MARKED.search(line):
            blocks.append(Block(found["tag"], found["body"].strip(), True))
        elif (found := _ONE_LINE.fullmatch(line)) and "```" not in found["body"]:
            blocks.append(Block("", found["body"].strip(), True))
        elif found := _OPENING.fullmatch(line) or _OPENING_AFTER_PROSE.search(line):
            parts = {"indent": "", "rest": ""} | found.groupdict()
            end = _end(lines, index, parts["fence"], last_seen)
            body = [line.removeprefix(parts["indent"]) for line in lines[index:end]]
            first, last = parts["rest"].strip(), "".join(lines[end : end + 1]).strip().rstrip("`")
            body = [first] * bool(first) + body + [last] * bool(last)
            blocks.append(Block(parts["tag"].lower(), "\n".join(body), end < len(lines)))
            index = end + 1
    return blocks


def _end(lines: list[str], start: int, fence: str, last_seen: dict[str, int]) -> int:
    """The number of the closing line. A fence in a heredoc is the heredoc's text."""
    heredocs: deque[str] = deque()
    for index in range(start, len(lines)):
        line = lines[index].strip()
        if heredocs:
            if line == heredocs[0]:
                heredocs.popleft()
        elif line.endswith(fence) and _is_whole(line.rstrip("`")):
            return index
        else:
            words = ("".join(found) for found in _HEREDOC.findall(line))
            heredocs.extend(word for word in words if last_seen.get(word, 0) > index)
    return len(lines)


def _is_whole(line: str) -> bool:
    """Whether a fence after this is outside any quotes or comment."""
    return not re.search("[`#]", line) and line.count("'") % 2 == line.count('"') % 2 == 0
