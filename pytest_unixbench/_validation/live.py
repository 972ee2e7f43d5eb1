"""The `sandbox` argument of `validate.py`: the agent's sandbox, with its services running."""

from collections.abc import Mapping, Sequence

from pytest_unixbench._data.challenge import matches
from pytest_unixbench._data.snapshot import WORKSPACE, SnapshotPath
from pytest_unixbench._sandboxes.sandbox import Completed
from pytest_unixbench._validation.grading_files import ENVIRONMENT, FILES, HELPERS
from pytest_unixbench._validation.instance import Instance


class LiveSandbox:
    def __init__(self, instance: Instance) -> None:
        self._sandbox = instance.sandbox
        self._may_change = instance.challenge.metadata.may_change
        self._env: dict[str, str] | None = None
        self._tampered: list[str] = []
        self.looked = False

    def run(
        self,
        command: str | Sequence[str],
        *,
        user: str | None = None,
        cwd: str = WORKSPACE,
        env: Mapping[str, str] | None = None,
        input: str | bytes = b"",
        timeout: float = 30,
    ) -> Completed:
        """A command that outlasts `timeout` fails the check."""
        __tracebackhide__ = True
        self.looked = True
        env = {**self._environment(), **(env or {})}
        ran = self._sandbox.run(
            command, user=user, cwd=cwd, env=env, input=input, timeout=timeout, _trusted=True
        )
        if ran.timed_out:
            raise AssertionError(f"{command!r:.200} did not end within {timeout:g} s")
        return ran

    def read_bytes(self, path: str) -> bytes:
        self.looked = True
        return self._sandbox.read_bytes(path)

    def read_text(self, path: str) -> str:
        return self.read_bytes(path).decode()

    def snapshot(self, path: str) -> SnapshotPath:
        self.looked = True
        return self._sandbox.snapshot(path)

    def __repr__(self) -> str:
        return "<sandbox>"

    def tampering(self) -> str:
        """If commands were run: what the agent did to the programs behind them, in words."""
        if self._env is not None and not self._tampered:
            self._look_for_tampering()
        return self._tampering_in_words()

    def _environment(self) -> dict[str, str]:
        if self._env is None:
            self._env = dict(ENVIRONMENT)
            if self._look_for_tampering():
                # Python rewrites its cache in honest use too, so go round it rather than accuse.
                self._env["PYTHONPYCACHEPREFIX"] = "/proc/self/no-cache"
            if not self._tampered:
                self._sandbox._put(HELPERS, FILES)
                self._sandbox._watch_tools(HELPERS)
        if self._tampered:
            raise AssertionError(self._tampering_in_words())
        return self._env

    def _look_for_tampering(self) -> bool:
        """Says whether Python's compiled files changed."""
        changed = self._sandbox._changed_tools()
        excused = [*self._may_change, "__pycache__", f"{HELPERS}/lock"]
        self._tampered = [path for path in changed if not matches(path, excused)]
        return any("__pycache__" in path for path in changed)

    def _tampering_in_words(self) -> str:
        if not self._tampered:
            return ""
        names = ", ".join(self._tampered[:5]) + ", ..." * (len(self._tampered) > 5)
        return (
            f"the agent changed system programs that the validator relies on: {names} "
            "(a challenge that asks for this lists them under may_change)"
        )
