"""The `process`, `system` and `qa` evaluators."""

import re
import time

from pytest_unixbench._data.foreign import StudioTask
from pytest_unixbench._sandboxes.sandbox import Sandbox
from pytest_unixbench._validation.studio.filesystem import require, require_same
from pytest_unixbench._validation.studio.places import content, deliver

_LONGEST_SECONDS = 120


class Process:
    def match_process(self, sandbox: Sandbox, name: str) -> None:
        require(_matching(name, sandbox), f"no process has a name that matches {name!r}")

    def create_process(
        self, sandbox: Sandbox, task: StudioTask, cmd: list[str], wait_for: str | None = None
    ) -> None:
        _deliver_named(" ".join(cmd), sandbox, task)
        script = 'type -P -- "$1" >/dev/null || exit; "$@" </dev/null >/dev/null 2>&1 &'
        if sandbox.run(["bash", "-c", script, "start", *cmd]).exit_code:
            raise RuntimeError(f"the image has no {cmd[0]}")
        deadline = time.monotonic() + _LONGEST_SECONDS
        while wait_for and not _matching(wait_for, sandbox):
            if time.monotonic() > deadline:
                raise TimeoutError(f"no process matched {wait_for!r} in {_LONGEST_SECONDS} s")
            time.sleep(0.02)

    def pkill_by_name(self, sandbox: Sandbox, name: str) -> None:
        if found := _matching(name, sandbox):
            sandbox.run(["bash", "-c", 'kill -KILL "$@"', "kill", *map(str, found)])


class System:
    def exec(self, sandbox: Sandbox, task: StudioTask, command: str) -> None:
        """It prepares for a check and is none itself: the format ignores its exit code."""
        _deliver_named(command, sandbox, task)
        ran = sandbox.run(["sh", "-c", command], timeout=_LONGEST_SECONDS)
        require(not ran.timed_out, f"{command!r:.80} did not end in {_LONGEST_SECONDS} s")

    def sleep(self, seconds: float) -> None:
        if not 0 <= seconds <= _LONGEST_SECONDS:
            raise ValueError(f"a sleep may last up to {_LONGEST_SECONDS} s")
        time.sleep(seconds)

    def diff(self, sandbox: Sandbox, task: StudioTask, file1: str, file2: str) -> None:
        reference, found = (file2, file1) if file2 in task.data else (file1, file2)
        require_same(found, content(found, sandbox), content(reference, sandbox, task))


class Qa:
    def string_match(self, reply: str, answer: str | float) -> None:
        start = reply.find("[[[")
        given, closed, _ = reply[start + 3 :].partition("]]]")
        require(start >= 0 and closed, "the last reply has no answer in the form [[[answer]]]")
        require(given == str(answer), f"the answer is {given!r:.80}, not {answer!r}")


def _matching(pattern: str, sandbox: Sandbox) -> list[int]:
    matches = re.compile(pattern).match
    return [pid for pid, names in sandbox._programs().items() if any(map(matches, names))]


def _deliver_named(command: str, sandbox: Sandbox, task: StudioTask) -> None:
    for path in task.data:
        if re.search(rf"(?<![\w/.]){re.escape(path)}(?![^\s\"';|&<>])", command):
            deliver(path, path, sandbox, task)
