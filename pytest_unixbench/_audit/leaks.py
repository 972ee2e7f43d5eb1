"""Look for the challenge's own secrets in what an agent can see."""

import re
from collections.abc import Iterator

from pytest_unixbench._audit.state import Files
from pytest_unixbench._data.challenge import Challenge, matches

_DISTINCT = 30
"""A shorter text, such as `make test`, may well be part of a README."""


def find_leaks(challenge: Challenge, visible: Files) -> Iterator[tuple[str, str]]:
    """Each place, in words, and what it holds."""
    scripts = {
        challenge.setup_name: challenge.setup,
        "validate.py": challenge.validate_py,
        "validate.sh": challenge.validate_sh,
        "solution.sh": challenge.solution,
        **{f"alternatives/{name}": text for name, text in challenge.alternatives.items()},
    }
    secrets = {name: _code(text.encode()) for name, text in scripts.items() if text}
    # A validator may keep its own copy of a file that the agent is given.
    given = {entry.content for entry in challenge.startup.values()}
    private = {
        f"private/{path}": _code(entry.content)
        for path, entry in challenge.private.items()
        if entry.content not in given
    }
    canary = challenge.metadata.canary
    if canary and canary in challenge.prompt:
        yield "the prompt", "the canary"
    for path, entry in visible.items():
        code = _code(entry.content)
        meant = matches(path, challenge.metadata.immaterial)
        for name, secret in (secrets if meant else secrets | private).items():
            if secret and (secret == code or (len(secret) >= _DISTINCT and secret in code)):
                yield _place(path, visible), f"a copy of {name}"
        if canary and canary.encode() in entry.content:
            yield _place(path, visible), "the canary"


def _code(content: bytes) -> bytes:
    """Without comment lines, and with all white space alike."""
    return b" ".join(re.sub(rb"(?m)^[ \t]*#.*", b"", content.replace(b"\0", b" ")).split())


def _place(path: str, visible: Files) -> str:
    if not (match := re.fullmatch(r"(/proc/\d+)/(environ|cmdline)", path)):
        return path
    command = visible.get(f"{match[1]}/cmdline")
    program = command.content.partition(b"\0")[0].decode(errors="replace") if command else ""
    part = "environment" if match[2] == "environ" else "command line"
    return f"the {part} of the process {program[:60]}"
