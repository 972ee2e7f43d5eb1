"""Run an AgentStudio task's reset, evaluation and clean-up."""

import inspect
import traceback
import warnings
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from typing import Any

import pytest
from pydantic import TypeAdapter, ValidationError

from pytest_unixbench._data import extras
from pytest_unixbench._data.account import Account
from pytest_unixbench._data.errors import ChallengeError, SandboxError, SandboxWrecked
from pytest_unixbench._data.foreign import Step, StudioTask
from pytest_unixbench._data.result import Check, Outcome
from pytest_unixbench._data.text import one_line, shorten
from pytest_unixbench._sandboxes.sandbox import Sandbox
from pytest_unixbench._validation.studio.evaluators import Process, Qa, System
from pytest_unixbench._validation.studio.filesystem import Filesystem

Evaluators = Mapping[str, Callable[..., object]]

_CORE: Evaluators = {
    "filesystem": Filesystem,
    "process": Process,
    "system": System,
    "qa": Qa,
}
_ACTIONS = {"create_file", "mkdir", "rm", "rmdir", "rename", "copy", "move", "chmod"}
_ACTIONS |= {"create_process", "pkill_by_name", "exec", "sleep", "uninstall_all_extensions"}
_ACTIONS |= {"create_draft", "delete_draft", "send_message", "delete_sent_message", "trash_message"}
_ACTIONS |= {"create_label", "delete_label", "clear_calendar", "create_event", "delete_event"}
_ACTIONS |= {"create_document", "delete_document", "create_folder", "delete_file", "delete_folder"}
_GIVEN = ("sandbox", "reply", "task", "data_dir")
EXTRAS = dict.fromkeys(("docs", "sheets", "slides", "gimp", "vscode"), "desktop")
EXTRAS |= dict.fromkeys(("gmail", "google_calendar", "google_docs", "google_drive"), "google")


def _built_in(task: StudioTask) -> Evaluators:
    evaluators = dict(_CORE)
    for extra in {EXTRAS[step.evaluator] for step in task.steps if step.evaluator in EXTRAS}:
        if extras.has(extra):
            evaluators |= extras.load(extra, "studio").EVALUATORS
    return evaluators


def obstacles(task: StudioTask) -> Iterator[str]:
    built_in = _built_in(task)
    ours = built_in.keys() - task.evaluators.keys()
    if all(step.evaluator in ours and _checks_nothing(step) for step in task.evaluate):
        yield "its eval_procedure checks nothing, so any attempt would pass"
    for step in task.steps:
        evaluator = {**built_in, **task.evaluators}.get(step.evaluator)
        function = getattr(evaluator, step.function, None)
        if evaluator is None and step.evaluator == "human":
            yield "a person must judge it, which needs a terminal and no -n"
        elif evaluator is None:
            extra = f" (the extra `{EXTRAS[step.evaluator]}`)" if step.evaluator in EXTRAS else ""
            yield f"the evaluator {step.evaluator!r}{extra} is not available"
        elif step.function.startswith("_") or not callable(function):
            yield f"the evaluator {step.evaluator!r} has no function {step.function!r}"
        else:
            is_plain = inspect.isfunction(inspect.getattr_static(evaluator, step.function))
            own = [None] * (is_plain and inspect.isclass(evaluator))
            try:
                inspect.signature(function).bind(*own, **_arguments(function, step, {}))
            except TypeError as error:
                yield f"{step}: {error}"
            if step.evaluator in ours:
                yield from _wrong_values(function, step)


def _checks_nothing(step: Step) -> bool:
    return step.function in _ACTIONS or step.params.get("file_to_check") == {}


def _wrong_values(function: Any, step: Step) -> Iterator[str]:
    """With "false" for false, say, a check could only be failed."""
    for name, kind in inspect.get_annotations(function).items():
        if name in step.params and name not in _GIVEN:
            try:
                TypeAdapter(kind).validate_python(step.params[name], strict=True)
            except ValidationError as error:
                yield f"{step}: {name}: {error.errors()[0]['msg']}"


class Procedures:
    """One attempt's. An evaluator is made once, so what its reset notes its checks can use."""

    def __init__(self, task: StudioTask, sandbox: Sandbox, account: Account | None) -> None:
        self._task, self._account, self._made = task, account, dict[str, object]()
        self._given = {"sandbox": sandbox, "task": task, "data_dir": task.data_dir, "reply": ""}

    def reset(self) -> None:
        for step in self._task.reset:
            try:
                self._call(step)
            except Exception as error:
                if isinstance(error, SandboxError) and not isinstance(error, SandboxWrecked):
                    raise
                raise ChallengeError(f"the reset's {step} broke: {error}") from None

    def evaluate(self, reply: str) -> list[Check]:
        self._given["reply"] = reply
        return [self._check(number, step) for number, step in enumerate(self._task.evaluate, 1)]

    def clean_up(self) -> None:
        """Every step is tried. What a dead sandbox held needs no cleaning."""
        for step in self._task.clean_up:
            try:
                self._call(step)
            except SandboxError:
                pass
            except Exception as error:
                is_live = self._task.is_live and self._is_googles(step)
                if is_live or step.evaluator in self._task.evaluators:
                    warnings.warn(
                        f"{self._task.name}: the clean-up's {step} broke: {error}", stacklevel=1
                    )

    def _check(self, number: int, step: Step) -> Check:
        outcome: Outcome = "failed"
        detail = ""
        try:
            if self._call(step) is None:
                return Check(name=f"{number}. {step}", outcome="passed")
            outcome, words = "error", "a check must assert, not return a value"
        except (AssertionError, SandboxWrecked, pytest.fail.Exception) as error:
            words = detail = str(error) or "an assertion failed"
        except pytest.skip.Exception as error:
            outcome, words = "error", f"the check was skipped, which is never a pass: {error}"
        except SandboxError:
            raise
        except Exception as error:
            outcome, words = "error", f"{type(error).__name__}: {error}"
            detail = traceback.format_exc()
        summary, detail = one_line(words.partition("\n")[0], 300), shorten(detail, 12_000)
        return Check(name=f"{number}. {step}", outcome=outcome, summary=summary, detail=detail)

    def _call(self, step: Step) -> object:
        if step.evaluator not in self._made:
            evaluators = {**_built_in(self._task), **self._task.evaluators}
            needs = [self._google_client] if self._is_googles(step) else []
            self._made[step.evaluator] = evaluators[step.evaluator](*needs)
        function = getattr(self._made[step.evaluator], step.function)
        return function(**_arguments(function, step, self._given))

    def _is_googles(self, step: Step) -> bool:
        return (
            EXTRAS.get(step.evaluator) == "google" and step.evaluator not in self._task.evaluators
        )

    @cached_property
    def _google_client(self) -> object:
        assert self._account
        return extras.load("google", "client").Client(self._account.answer)


def _arguments(function: Any, step: Step, given: Mapping[str, object]) -> dict[str, object]:
    wanted = inspect.signature(function).parameters
    return {**step.params, **{name: given.get(name) for name in _GIVEN if name in wanted}}
