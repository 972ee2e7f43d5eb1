"""Show how two files, or two states of the working directory, differ."""

import difflib

from pytest_unixbench._data.snapshot import Entry, Snapshot
from pytest_unixbench._data.text import shorten
from pytest_unixbench._data.transcript import Change, Changes

_DIFFED_LINES = 1000  # difflib takes quadratic time, or worse
_DIFFED_BYTES = 2**20
_DIFF_CHARACTERS = 6000
_LISTED_CHANGES, _DIFFED_CHANGES = 200, 30


def unified_diff(old: bytes, new: bytes, old_name: str, new_name: str) -> str:
    shared = _shared_prefix(old, new)
    if b"\0" in old[:8192] or b"\0" in new[:8192]:
        return f"binary files of {len(old):,} and {len(new):,} bytes differ at byte {shared + 1:,}"
    start = old.rfind(b"\n", 0, max(shared - 2000, 0)) + 1
    skipped = old.count(b"\n", 0, start)
    sides = [_lines(data[start : start + _DIFFED_BYTES]) for data in (old, new)]
    first, second = (side[:_DIFFED_LINES] for side in sides)
    lines = difflib.unified_diff(first, second, old_name, new_name)
    note = f"(line numbers are counted from line {skipped + 1:,})\n" if skipped else ""
    if max(map(len, sides)) > _DIFFED_LINES:
        note += f"(only {_DIFFED_LINES:,} lines are compared here)\n"
    return shorten(note + "".join(lines), _DIFF_CHARACTERS).rstrip("\n")


def list_changes(before: Snapshot, after: Snapshot) -> Changes:
    old, new = before.entries | before.account, after.entries | after.account
    paths = sorted(path for path in {*old, *new} if old.get(path) != new.get(path))
    changes = [
        Change(
            path=path or ".",
            kind="added" if path not in old else "removed" if path not in new else "changed",
            diff=_describe(path, old.get(path), new.get(path)) if index < _DIFFED_CHANGES else "",
        )
        for index, path in enumerate(paths[:_LISTED_CHANGES])
    ]
    return Changes(changes=changes, left_out=len(paths) - len(changes))


def _describe(path: str, old: Entry | None, new: Entry | None) -> str:
    def facts(entry: Entry) -> str:
        target = f" to {entry.target}" if entry.target else ""
        return f"{entry.kind}{target}, mode {entry.mode:o}, {entry.owner}:{entry.group}"

    parts = []
    if old and new and facts(old) != facts(new):
        parts.append(f"was a {facts(old)}; is a {facts(new)}")
    elif (only := new or old) and only.kind != "file":
        parts.append(facts(only))
    contents = old.content if old else b"", new.content if new else b""
    if contents[0] != contents[1]:
        parts.append(unified_diff(*contents, f"before/{path}", f"after/{path}"))
    return "\n".join(parts)


def _lines(data: bytes) -> list[str]:
    *lines, last = data.decode(errors="backslashreplace").replace("\r", "\\r").split("\n")
    return [f"{line}\n" for line in lines] + [f"{last}\n\\ No newline at end of file\n"] * bool(
        last
    )


def _shared_prefix(old: bytes, new: bytes) -> int:
    length = 0
    for step in (2**20, 2**10, 1):
        while length < len(old) and old[length : length + step] == new[length : length + step]:
            length += step
    return min(length, len(old), len(new))
