"""Compare the working directory with `endup/`."""

import json
import math
from collections.abc import Iterator
from decimal import Context, Decimal
from fnmatch import fnmatchcase
from typing import Any

from pytest_unixbench._data.challenge import Rules, matches
from pytest_unixbench._data.result import Check
from pytest_unixbench._data.snapshot import Entry, Snapshot
from pytest_unixbench._validation.diff import unified_diff

_SHOWN_PROBLEMS = 25
_SLACK_BYTES = 4 * 2**20


class _BrokenExpectation(Exception):
    pass


def check_endup(expected: dict[str, Entry], after: Snapshot, rules: Rules) -> Check:
    try:
        problems = list(_problems(expected, after.entries, rules))
    except _BrokenExpectation as error:
        return Check(name="endup", outcome="error", summary=str(error))
    if not problems:
        return Check(name="endup", outcome="passed")
    more = f" (and {len(problems) - 1:,} more)" if len(problems) > 1 else ""
    shown = [
        f"{words}\n{unified_diff(*sides, f'expected/{path}', f'actual/{path}')}" if sides else words
        for path, words, sides in problems[:_SHOWN_PROBLEMS]
    ]
    return Check(
        name="endup", outcome="failed", summary=problems[0][1] + more, detail="\n".join(shown)
    )


def _problems(
    expected: dict[str, Entry], actual: dict[str, Entry], rules: Rules
) -> Iterator[tuple[str, str, tuple[bytes, bytes] | None]]:
    for path, wanted in sorted(expected.items()):
        found = actual.get(path)
        if matches(path, rules.ignore):
            continue
        if found is None:
            yield path, f"{path} is missing", None
        elif found.kind != wanted.kind:
            yield path, f"{path} is a {found.kind}, not a {wanted.kind}", None
        elif found.target != wanted.target:
            yield path, f"{path} links to {found.target}, not to {wanted.target}", None
        elif wanted.kind == "file":
            if problem := _compare_content(path, wanted.content, found.content, rules):
                yield path, *problem
            if rules.modes is True and (found.mode ^ wanted.mode) & 0o100:
                yield (
                    path,
                    f"{path} must {'' if wanted.mode & 0o100 else 'not '}be executable",
                    None,
                )
    for pattern, mode in rules.modes.items() if isinstance(rules.modes, dict) else ():
        name = pattern.removeprefix("./").rstrip("/")
        paths = [path for path in expected if path == name or fnmatchcase(path, name)]
        if not paths:
            raise _BrokenExpectation(f"compare.modes names {pattern}, which is not in endup/")
        for path in paths:
            if path in actual and actual[path].mode != int(mode, 8):
                yield path, f"{path} has mode {actual[path].mode:o}, not {mode}", None
    yield from (
        (path, f"{path} should not exist", None) for path in _extra(expected, actual, rules)
    )


def _extra(expected: dict[str, Entry], actual: dict[str, Entry], rules: Rules) -> list[str]:
    """A folder is extra only when empty: otherwise its files are extra, or allowed."""
    allowed = rules.ignore + rules.allow_extra
    folders = {path.rpartition("/")[0] for path in actual}
    unexpected = (path for path in actual if path and path not in expected and path not in folders)
    return [path for path in unexpected if not matches(path, allowed)]


def _compare_content(
    path: str, wanted: bytes, found: bytes, rules: Rules
) -> tuple[str, tuple[bytes, bytes] | None] | None:
    if wanted == found:
        return None
    # Parsing takes many times a file's size in memory, and that is this machine's memory.
    if len(found) > 10 * len(wanted) + _SLACK_BYTES:
        return f"{path} has {len(found):,} bytes, where about {len(wanted):,} are expected", None
    if matches(path, ["*.json"] if rules.json_by_value == ["*"] else rules.json_by_value):
        try:
            wanted = _canonical_json(wanted)
        except ValueError as error:
            raise _BrokenExpectation(f"endup/{path} is not JSON: {error}") from None
        try:
            found = _canonical_json(found, len(wanted) + _SLACK_BYTES)
        except (ValueError, RecursionError, ArithmeticError) as error:
            return f"{path} is not valid JSON: {error}", None
    else:
        wanted, found = (_canonical_lines(path, data, rules) for data in (wanted, found))
    return None if wanted == found else (f"{path} differs from what is expected", (wanted, found))


def _canonical_lines(path: str, data: bytes, rules: Rules) -> bytes:
    spaces, order = matches(path, rules.any_white_space), matches(path, rules.any_line_order)
    if not spaces and not order:
        return data
    lines = data.removesuffix(b"\n").split(b"\n") if data else []
    if spaces:
        lines = [b" ".join(line.split()) for line in lines if line.strip()]
    return b"".join(line + b"\n" for line in (sorted(lines) if order else lines))


def _canonical_json(data: bytes, limit: float = math.inf) -> bytes:
    """1 equals 1.0, and neither equals true. Numbers are compared exactly."""

    def number(text: str) -> Decimal:
        return Decimal(text).normalize(Context(prec=len(text))) or Decimal(0)

    def mapping(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(dict(pairs)) < len(pairs):
            raise ValueError("an object has the same key twice")
        return dict(pairs)

    value = json.loads(data, parse_int=number, parse_float=number, object_pairs_hook=mapping)
    lines = bytearray()
    for line in _leaves(value, "$"):
        lines += f"{line}\n".encode(errors="backslashreplace")
        if len(lines) > limit:  # a long key is repeated for every value under it
            break
    return bytes(lines)


def _leaves(value: Any, where: str) -> Iterator[str]:
    """One line for each value, with its place, which makes a readable diff."""
    if isinstance(value, dict) and value:
        for key in sorted(value):
            yield from _leaves(value[key], f"{where}[{json.dumps(key, ensure_ascii=False)}]")
    elif isinstance(value, list) and value:
        for index, item in enumerate(value):
            yield from _leaves(item, f"{where}[{index}]")
    elif isinstance(value, Decimal):
        yield f"{where} = {value:f}" if abs(value.adjusted()) < 40 else f"{where} = {value}"
    else:
        yield f"{where} = {json.dumps(value, ensure_ascii=False)}"
