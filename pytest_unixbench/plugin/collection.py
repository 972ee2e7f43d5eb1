"""Turn a challenge folder into test items."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pytest

from pytest_unixbench._data.challenge import Challenge
from pytest_unixbench._data.errors import ChallengeError
from pytest_unixbench._data.foreign import Foreign
from pytest_unixbench._data.run import Settings
from pytest_unixbench._data.text import printable
from pytest_unixbench._formats.any_folder import read_folder
from pytest_unixbench._formats.layout import MARKERS, metadata_file
from pytest_unixbench.plugin import options
from pytest_unixbench.plugin.plan import contestants, read_settings

CHALLENGE = pytest.StashKey[Challenge]()
CASE = pytest.StashKey["Case"]()
_FOLDERS = pytest.StashKey[dict[str, Path]]()
_MARKS = pytest.StashKey[set[str]]()
_SETTINGS = pytest.StashKey[Settings]()
# As marks, these would change how the test runs.
_RESERVED = {"skip", "skipif", "xfail", "parametrize", "usefixtures", "filterwarnings"}
_RESERVED |= {"timeout", "flaky", "asyncio", "anyio", "xdist_group", "tryfirst", "trylast"}


@dataclass(frozen=True)
class Case:
    model: str
    number: int


def challenge_folder(parent: pytest.Collector, path: Path) -> pytest.Directory:
    return ChallengeFolder.from_parent(parent, path=path, name=_one_id(path.name))


class ChallengeFolder(pytest.Directory):
    """Yields one file, so that nothing else in the folder is ever collected."""

    def collect(self) -> Iterator[pytest.Collector]:
        yield task_file(self, metadata_file(self.path))


def task_file(parent: pytest.Collector, path: Path) -> pytest.File:
    # pytest's own ids for files outside the rootdir collide, and cannot be passed back.
    nodeid = _one_id(os.path.relpath(path, parent.config.rootpath))
    return ChallengeFile.from_parent(parent, path=path, nodeid=nodeid)


class ChallengeFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        try:
            challenges = self._read()
            self._claim_names(challenges)
            for challenge in challenges:
                marks = self._marks(challenge)
                for item in self._items(challenge):
                    for mark in marks:
                        item.add_marker(mark)
                    yield item
        except ChallengeError as error:
            raise self.CollectError(printable(str(error))) from None

    def _read(self) -> Sequence[Challenge]:
        variables = dict(options.get(self.config, "task-var") or [])
        if self.path.name in MARKERS:
            return [read_folder(self.path.parent, variables)]
        from pytest_unixbench.plugin.studio import read_tasks

        return read_tasks(self, variables)

    def _items(self, challenge: Challenge) -> Iterator[pytest.Item]:
        settings = self.config.stash[_SETTINGS]
        if options.get(self.config, "audit"):
            from pytest_unixbench.plugin.audit import audit_tests

            if isinstance(challenge, Foreign):
                raise ChallengeError(
                    f"{challenge.folder}: --audit needs a challenge folder of ours. "
                    "Check this task with --agent=oracle and --agent=noop."
                )
            for label, test in audit_tests(challenge):
                yield self._item(challenge, label, test)
            return
        from pytest_unixbench.plugin.fixtures import run_attempt

        fixtures = None  # worked out once, as pytest does for a parametrized test
        # Attempts in the outer loop, so that a run cut short has treated its models alike.
        for number in range(1, settings.attempts + 1):
            for model in contestants(settings):
                item = self._item(challenge, f"{model}-{number}", run_attempt, fixtures)
                fixtures = item._fixtureinfo
                item.stash[CASE] = Case(model, number)
                yield item

    def _item(
        self, challenge: Challenge, label: str, test: Callable[..., None], fixtures: Any = None
    ) -> pytest.Function:
        name = _one_id(f"{challenge.name}[{label}]")
        item = ChallengeTest.from_parent(self, name=name, callobj=test, fixtureinfo=fixtures)
        item.stash[CHALLENGE] = challenge
        return item

    def _claim_names(self, challenges: Sequence[Challenge]) -> None:
        folders, here = self.config.stash.setdefault(_FOLDERS, {}), set[str]()
        for challenge in challenges:
            name, folder = challenge.name, challenge.folder
            if (other := folders.setdefault(name, folder)) != folder or name in here:
                raise ChallengeError(
                    f"{folder}: {other} has the same name, and results go by name; "
                    f"rename one {name!r}"
                )
            here.add(name)

    def _marks(self, challenge: Challenge) -> list[str]:
        known, marks = self.config.stash.setdefault(_MARKS, set()), []
        facts = challenge.metadata
        needs = "visual" * facts.visual, "google" * facts.google
        for label in (challenge.category, facts.difficulty, *facts.tags, *needs):
            if name := re.sub(r"[^\w.+-]+", "_", label or "").strip("_"):
                name = f"tag_{name}" if name in _RESERVED else name
                if name not in known:
                    known.add(name)
                    self.config.addinivalue_line("markers", f"{name}: a label of challenges")
                marks.append(name)
        return marks


class ChallengeTest(pytest.Function):
    def __init__(self, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._id = self.id.parse(self.nodeid)  # as --lf reads it back, with the [...] set apart

    def reportinfo(self) -> tuple[Any, int, str]:
        return printable(str(self.path)), 0, self.name


def _one_id(text: str) -> str:
    return re.sub("::+", ":", printable(text).replace("\n", " "))


def remember_settings(config: pytest.Config) -> None:
    config.stash[_SETTINGS] = read_settings(config)


def deselect(config: pytest.Config, items: list[pytest.Item], unwanted: set[pytest.Item]) -> None:
    config.hook.pytest_deselected(items=[item for item in items if item in unwanted])
    items[:] = [item for item in items if item not in unwanted]
