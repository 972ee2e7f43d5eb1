"""Run the tests in `validate.py`, on this machine."""

import ast
import contextlib
import dis
import inspect
import json
import linecache
import re
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from functools import lru_cache
from types import CodeType, ModuleType

import pytest
from _pytest.assertion.rewrite import rewrite_asserts

from pytest_unixbench._data import extras
from pytest_unixbench._data.errors import SandboxError, SandboxWrecked
from pytest_unixbench._data.result import Check, Outcome
from pytest_unixbench._data.snapshot import Snapshot, SnapshotPath
from pytest_unixbench._data.text import one_line, shorten
from pytest_unixbench._formats.validator import ARGUMENTS, find_tests
from pytest_unixbench._sandboxes.sandbox import Completed
from pytest_unixbench._validation.instance import Instance
from pytest_unixbench._validation.live import LiveSandbox

_MODULE = "unixbench_validate"
_DETAIL_CHARACTERS = 12_000
_NEVER_DATA = (ModuleType, SnapshotPath, LiveSandbox, Completed)
_WRONG_CALL = re.compile(r"\(\) (takes|missing|got) |SnapshotPath|Completed")


class _Overtime(BaseException):
    pass


def check_python(instance: Instance, after: Snapshot, answer: str) -> list[Check]:
    challenge = instance.challenge
    source, path = challenge.validate_py or "", str(challenge.folder / "validate.py")
    code = _compiled(source, path)
    linecache.cache[path] = (len(source), None, source.splitlines(keepends=True), path)
    module = sys.modules[_MODULE] = ModuleType(_MODULE)  # dataclasses look their module up
    module.__file__ = path
    live, seconds = LiveSandbox(instance), challenge.metadata.script_time

    def run(name: str, action: Callable[[], object], saw_work: Callable[[], bool]) -> Check:
        try:
            with _time_limit(seconds):
                action()
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            if isinstance(error, SandboxError) and not isinstance(error, SandboxWrecked):
                raise
            return _explain(name, error, _blame(error, saw_work(), path), path)
        return Check(name=name, outcome="passed")

    loaded = run("validate.py", lambda: exec(code, vars(module)), lambda: False)
    if loaded.outcome != "passed":
        return [loaded.model_copy(update={"outcome": "error"})]
    checks, account = [], None
    if instance.account:
        account = extras.load("google", "contents").Account(instance.before.account, after.account)
    defined = [
        name for name, value in vars(module).items() if name.startswith("test") and callable(value)
    ]
    for name in dict.fromkeys([*find_tests(source, challenge.folder), *defined]):
        test = _Test(module, name, instance, after, live, answer, account)
        checks.append(run(f"validate.py::{name}", test, test.saw_work))
    if tampering := live.tampering():
        checks.insert(0, Check(name="sandbox", outcome="failed", summary=tampering))
    return checks


@lru_cache(maxsize=16)
def _compiled(source: str, path: str) -> CodeType:
    """Code holds no state: each attempt runs it in a new module."""
    tree = ast.parse(source, path)
    rewrite_asserts(tree, source.encode(), path)
    return compile(tree, path, "exec", dont_inherit=True)


class _Watched(Snapshot):
    """Knows whether a test has looked at it."""

    looked = False

    def locate(self, path: str, follow: bool = True) -> str:
        vars(self)["looked"] = True
        return super().locate(path, follow)


class _Test:
    def __init__(
        self,
        module: ModuleType,
        name: str,
        instance: Instance,
        after: Snapshot,
        live: LiveSandbox,
        answer: str,
        account: object,
    ) -> None:
        self._module, self._name, self._live = module, name, live
        self._after = _Watched(after.entries, after.root)
        facts = json.loads(instance.facts)  # a copy for each test, which may change it
        values = (instance.before.path(), self._after.path(), live, answer, instance.seed, facts)
        self._available = dict(zip(ARGUMENTS, (*values, account), strict=True))
        self.asked: list[str] = []
        live.looked = False

    def saw_work(self) -> bool:
        was_given_it = "answer" in self.asked or "account" in self.asked
        return self._after.looked or self._live.looked or was_given_it

    def __call__(self) -> None:
        function = getattr(self._module, self._name)
        if hasattr(function, "pytestmark") or hasattr(self._module, "pytestmark"):
            raise NotImplementedError("pytest marks do not apply in validate.py")
        self.asked = [name for name in inspect.signature(function).parameters if name in ARGUMENTS]
        if function(**{name: self._available[name] for name in self.asked}) is not None:
            raise NotImplementedError("a test must assert, not return or yield a value")


def _blame(error: BaseException, saw_work: bool, path: str) -> Outcome:
    """`int(text)` raises when the agent wrote nonsense; as an error, that would go unscored."""
    if isinstance(error, pytest.skip.Exception | pytest.xfail.Exception):
        return "error"
    if isinstance(error, AssertionError | pytest.fail.Exception | SandboxWrecked):
        return "failed"
    return "failed" if saw_work and not _is_a_slip(error, path) else "error"


def _is_a_slip(error: BaseException, path: str) -> bool:
    """Whether no data could have caused it."""
    last = error.__traceback__
    while last and last.tb_next:
        last = last.tb_next
    if last is None or isinstance(error, _Overtime | UnboundLocalError):
        return False
    code = last.tb_frame.f_code
    if type(error) in (Exception, RuntimeError, NotImplementedError):
        # Libraries raise these for data too, as zipfile does for an encrypted file.
        return code.co_filename == path or "pytest_unixbench" in code.co_filename
    if isinstance(error, TypeError) and _WRONG_CALL.search(str(error)):
        return dis.opname[code.co_code[last.tb_lasti]] != "CALL_FUNCTION_EX"  # Row(*fields)
    if isinstance(error, AttributeError):
        return isinstance(error.obj, _NEVER_DATA) or _is_of_the_account(error.obj)
    return isinstance(error, NameError | ImportError) or not isinstance(error, Exception)


def _is_of_the_account(value: object) -> bool:
    return type(value).__module__ == "pytest_unixbench._google.contents"


def _explain(name: str, error: BaseException, outcome: Outcome, path: str) -> Check:
    if isinstance(error, AssertionError):
        message = str(error) or "an assertion failed"
    elif isinstance(error, OSError) and error.filename:
        message = f"{error.filename}: {error.strerror}"
    elif isinstance(error, pytest.skip.Exception | pytest.xfail.Exception):
        message = f"the check was skipped, which is never a pass: {error}"
    elif isinstance(error, _Overtime):
        message = "the check ran past script_time"
    else:
        message = f"{type(error).__name__}: {error}"
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == path][-8:]
    lines = [f"validate.py:{frame.lineno}: in {frame.name}\n    {frame.line}" for frame in frames]
    lines += [f"E   {line}" for line in shorten(message, _DETAIL_CHARACTERS).split("\n")]
    summary = one_line(message.partition("\n")[0], 300)
    return Check(name=name, outcome=outcome, summary=summary, detail="\n".join(lines))


@contextlib.contextmanager
def _time_limit(seconds: float) -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread():
        yield
        return

    def overtime(*_: object) -> None:
        raise _Overtime

    handler = signal.signal(signal.SIGALRM, overtime)
    timer = signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, *timer)
        signal.signal(signal.SIGALRM, handler)
