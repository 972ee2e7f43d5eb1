"""Find challenge folders, and keep pytest out of them: their files must not run on this machine."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

import pytest

from pytest_unixbench._formats.layout import MARKERS, enclosing_challenge, is_challenge
from pytest_unixbench.plugin import options

# pytest passes over these by default, yet they are fine names for a challenge or a category.
_FINE_NAMES = ("build", "dist", "venv", "node_modules")


def skip_conftests_of_challenges(manager: pytest.PytestPluginManager) -> None:
    """pytest has no hook for this."""
    import_conftest = manager._importconftest

    def unless_in_a_challenge(conftestpath: Path, *args: Any, **kwargs: Any) -> ModuleType:
        expected = options.expects_challenges(manager.get_plugin("pytestconfig"))
        if enclosing_challenge(conftestpath.parent, expected):
            return ModuleType("conftest")
        return import_conftest(conftestpath, *args, **kwargs)

    manager._importconftest = unless_in_a_challenge  # type: ignore[method-assign]


def refuse_paths_inside_challenges(config: pytest.Config) -> None:
    here = config.invocation_params.dir
    paths = [Path(os.path.abspath(here / str(arg).partition("::")[0])) for arg in config.args]
    folders = {(p.parent if p.name in MARKERS else p).parent: p for p in paths}
    for folder, path in folders.items():
        if challenge := enclosing_challenge(folder, False):
            raise pytest.UsageError(
                f"{path} is inside a challenge, whose files are not tests for this machine. "
                f"Name the challenge's folder: {challenge}"
            )


@contextlib.contextmanager
def entering_despite_its_name(path: Path, config: pytest.Config) -> Iterator[None]:
    """Lifts only the rule on names, so that --ignore and the like still hold."""
    names = config.getini("norecursedirs") if path.name in _FINE_NAMES else []
    lifted = path.name in names and _holds_a_challenge(path, options.expects_challenges(config))
    if lifted:
        names.remove(path.name)
    try:
        yield
    finally:
        if lifted:
            names.append(path.name)


def _holds_a_challenge(path: Path, expected: bool) -> bool:
    if not expected and "challenges" not in path.parts:
        return False
    return any(is_challenge(folder, expected) for folder in (path, *path.glob("*")))
