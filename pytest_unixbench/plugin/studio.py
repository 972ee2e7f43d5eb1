"""Give AgentStudio tasks what this run has for them: data files and evaluators."""

import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import pytest

from pytest_unixbench._agents.people import judge
from pytest_unixbench._data import extras
from pytest_unixbench._data.account import CALENDAR, HOW_TO_REACH, OPTION_OF_VARIABLE, RECIPIENT
from pytest_unixbench._data.errors import ChallengeError
from pytest_unixbench._data.foreign import StudioTask
from pytest_unixbench._formats.agentstudio import read_studio_tasks
from pytest_unixbench._formats.section import needs_variable
from pytest_unixbench._sandboxes.images import BASE
from pytest_unixbench._validation.studio.procedures import EXTRAS, obstacles
from pytest_unixbench.plugin import options
from pytest_unixbench.plugin.console import console

_PRACTICE = {CALENDAR: "practice@group.calendar.google.com", RECIPIENT: "recipient@example.com"}


def read_tasks(file: pytest.File, variables: dict[str, str]) -> list[StudioTask]:
    config, data_dir = file.config, None
    if named := options.get(config, "data-dir"):
        data_dir = Path(config.invocation_params.dir, os.path.expanduser(named))
        if not data_dir.is_dir():
            raise ChallengeError(f"--data-dir: {data_dir} is not a folder")
    terminal = console(config)
    evaluators: dict[str, Callable[[], object]] = {"human": judge(terminal)} if terminal else {}
    for found in reversed(file.ihook.pytest_unixbench_evaluators(config=config)):
        evaluators |= found
    variables = google_variables(config) | variables
    tasks = read_studio_tasks(file.path, variables, data_dir)
    tasks = [replace(task, evaluators=evaluators) for task in tasks]
    is_live, calendar = _is_live(config), variables.get(CALENDAR, "")
    return [_with_its_obstacles(_with_an_account(task, is_live, calendar)) for task in tasks]


def google_variables(config: pytest.Config) -> dict[str, str]:
    """A live account has no defaults."""
    given = {name: options.get(config, option) for name, option in OPTION_OF_VARIABLE.items()}
    return ({} if _is_live(config) else _PRACTICE) | {k: v for k, v in given.items() if v}


def _is_live(config: pytest.Config) -> bool:
    return bool(options.get(config, "google-account") == "live")


def _with_an_account(task: StudioTask, is_live: bool, calendar: str) -> StudioTask:
    named = {step.evaluator for step in task.steps} - task.evaluators.keys()
    if "google" not in map(EXTRAS.get, named):
        return task
    image = task.metadata.image if task.metadata.visual else "google"
    lacking = [needs_variable(CALENDAR)] * ("google_calendar" in named and not calendar)
    return replace(
        task,
        prompt=f"{task.prompt}{HOW_TO_REACH} Times are in UTC.",
        metadata=task.metadata.model_copy(update={"google": True, "image": image}),
        obstacles=(*task.obstacles, *lacking),
        calendar=calendar,
        is_live=is_live,
    )


def _with_its_obstacles(task: StudioTask) -> StudioTask:
    found = [*obstacles(task), *task.obstacles]
    if task.metadata.visual and not extras.has("desktop"):
        found.append("it needs a screen (the extra `desktop`), which is not available")
    # No desktop is built, and no model refused, for a task that will not run.
    plain = task.metadata.model_copy(update={"visual": False, "google": False, "image": BASE})
    return replace(task, obstacles=(*dict.fromkeys(found),), metadata=plain) if found else task
