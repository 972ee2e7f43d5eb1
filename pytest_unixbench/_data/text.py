"""Small helpers for text that came from a model, a sandbox or a user."""

import re

_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
_SURROGATE = re.compile("[\ud800-\udfff]")


def shorten(text: str, limit: int) -> str:
    """Keep the head and the tail, and say how much lay between them."""
    if len(text) <= limit:
        return text
    head, tail = text[: limit - limit // 2], text[len(text) - limit // 2 :]
    return f"{head}\n[... {len(text) - limit:,} characters left out ...]\n{tail}"


def printable(text: str) -> str:
    """Spell out the characters that a terminal would obey or that XML forbids."""
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def well_formed(text: str) -> str:
    """Replace lone surrogates, which cannot be encoded."""
    return _SURROGATE.sub("\ufffd", text)


def one_line(text: str, limit: int = 200) -> str:
    line = printable(" ".join(text[: limit * 20].split()))
    return line if len(line) <= limit else line[: limit - 3] + "..."


def interpreter(script: str) -> list[str]:
    """The command that its first line names, or bash. So a script needs no run bit."""
    first = script.partition("\n")[0]
    return (first[2:].split() if first.startswith("#!") else []) or ["bash"]
