"""Say how a replay differs from its recording, apart from what differs between any two runs."""

import re
from collections.abc import Iterator

from pytest_unixbench._data.text import one_line
from pytest_unixbench._data.transcript import Action, Changes

_DAY = r"(?:\b(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? )?"
_MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
_PASSING = re.compile(
    "|".join(
        [
            rf"{_DAY}(?:\d\d? {_MONTH} \d{{4}}|\b{_MONTH} +\d\d?)\b",
            r"\d{4}-\d\d-\d\d|\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?|\b[12]\d{9}(?:\.\d+|\d{3,9})?\b",
            r"\b(?:\d+m)?\d+(?:\.\d+)? ?(?:[mµun]?s|sec|seconds?|minutes?|[kMG]B/s)\b",
            r"\btmp\.?\w{6,10}\b|\b0x[0-9a-f]{6,}\b|\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}",
            r"(?i:\bpid)[ =:]+\d+|\[\d+\](?: \d+)?|/proc/\d+",
        ]
    )
)
_GIT_NAME = re.compile(r"\b[0-9a-f]{7,40}\b")
_OF_THE_MOMENT = re.compile(
    r"(?:^|[;&|(`\n]|\bsudo\b)\s*(?:ps|pgrep|pidof|pstree|top|jobs|lsof|fuser|ss|netstat|df|free"
    r"|uptime|date|time|stat)\b(?![./=-])|\$[$!]|\$(?:RANDOM|PPID|BASHPID)|\.pid\b"
)
_UNSTEADY_PATH = re.compile(r"\.git/|__pycache__")
_UNSTEADY_CONTENT = re.compile(r"\.(?:pid|log)$|nohup\.out$")


def of_actions(recorded: list[Action], replayed: list[Action]) -> Iterator[str]:
    """A running command's output comes in other pieces each time, so whole outputs are compared."""
    command, outputs = "", ["", ""]
    for then, now in zip(recorded, replayed, strict=False):
        if then.kind == "run":
            command, outputs = then.input, ["", ""]
        outputs = [outputs[0] + then.output, outputs[1] + now.output]
        where = f"step {then.step}, `{one_line(command, 60)}`"
        if (then.status, then.exit_code) != (now.status, now.exit_code):
            yield f"{where}: {_state(now)}; in the recording, {_state(then)}"
        elif then.status != "running" and then.kind != "interrupt":
            old, new = (_steady_lines(output, command) for output in outputs)
            if old != new:
                yield f"{where}: printed {_only_in(new, old)} instead of {_only_in(old, new)}"
    if len(replayed) < len(recorded):
        yield f"the replay ended at step {recorded[len(replayed)].step}"


def of_changes(recorded: Changes, replayed: Changes) -> Iterator[str]:
    old, new = _steady_changes(recorded), _steady_changes(replayed)
    # Cut lists can end at different paths.
    is_cut = recorded.left_out or replayed.left_out
    paths = old.keys() & new.keys() if is_cut else old.keys() | new.keys()
    for path in sorted(paths):
        (kind, lines), (new_kind, new_lines) = (s.get(path, ("untouched", [])) for s in (old, new))
        if kind != new_kind:
            yield f"{path} was {new_kind}; in the recording, {kind}"
        elif lines and new_lines and lines != new_lines:
            yield f"{path} has {_only_in(new_lines, lines)} instead of {_only_in(lines, new_lines)}"


def _steady_changes(changes: Changes) -> dict[str, tuple[str, list[str]]]:
    return {
        _PASSING.sub("#", change.path): (
            change.kind,
            []
            if "binary files of" in change.diff or _UNSTEADY_CONTENT.search(change.path)
            else _steady_lines(change.diff, ""),
        )
        for change in changes.changes
        if not _UNSTEADY_PATH.search(change.path)
    }


def _steady_lines(text: str, command: str) -> list[str]:
    """Sorted, because `find` and the like follow the order of the disk."""
    text = _PASSING.sub("#", text)
    if re.search(r"\bgit\b", command):  # a commit's name depends on when it was made
        text = _GIT_NAME.sub("#", text)
    if _OF_THE_MOMENT.search(command):
        text = re.sub(r"\d[\d.]*", "#", text)
    return sorted(" ".join(line.split()) for line in text.split("\n") if line.strip())


def _only_in(lines: list[str], others: list[str]) -> str:
    only = sorted(set(lines) - set(others), key=lambda line: (line.startswith("@@"), line))
    return repr(one_line(only[0], 80)) if only else f"{len(lines)} lines"


def _state(action: Action) -> str:
    if action.status == "running":
        return "still running"
    return f"{'the shell ended with ' * (action.status == 'exited')}exit code {action.exit_code}"
