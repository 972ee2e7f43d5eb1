"""The pytest plugin.

This module loads into every pytest run on the machine, so it only looks for challenges. The rest
is imported, and its hooks and fixtures registered, once there is one.
"""

import fnmatch
from collections.abc import Generator
from pathlib import Path
from types import ModuleType
from typing import Any

import pytest

from pytest_unixbench._formats.layout import enclosing_challenge, is_challenge
from pytest_unixbench.plugin import exchange, options


def pytest_addoption(parser: pytest.Parser, pluginmanager: pytest.PytestPluginManager) -> None:
    options.add_long_names(parser)
    if pluginmanager._conftest_plugins:  # loaded by a conftest.py, too late for the hook below
        options.add_short_names(parser, None)
    import_conftest = pluginmanager._importconftest

    # pytest has no hook for this, and a challenge's conftest.py would run on the host.
    def unless_in_a_challenge(conftestpath: Path, *args: Any, **kwargs: Any) -> ModuleType:
        config = pluginmanager.get_plugin("pytestconfig")
        if enclosing_challenge(conftestpath.parent, options.expects_challenges(config)):
            return ModuleType("conftest")
        return import_conftest(conftestpath, *args, **kwargs)

    pluginmanager._importconftest = unless_in_a_challenge  # type: ignore[method-assign]


@pytest.hookimpl(wrapper=True)
def pytest_load_initial_conftests(parser: pytest.Parser, args: list[str]) -> Generator[None]:
    yield
    options.add_short_names(parser, args)


@pytest.hookimpl(wrapper=True)
def pytest_ignore_collect(
    collection_path: Path, config: pytest.Config
) -> Generator[None, bool | None, bool | None]:
    """pytest passes over folders such as `build` and `dist`, which are fine names here."""
    ignored = yield
    path = collection_path
    if not ignored or path.name.startswith(".") or not options.expects_challenges(config):
        return ignored
    by_name = any(fnmatch.fnmatch(path.name, name) for name in config.getini("norecursedirs"))
    on_request = any(Path(other).absolute() == path for other in config.option.ignore or ())
    if by_name and not on_request and path.is_dir():
        return not any(is_challenge(folder, False) for folder in (path, *path.iterdir()))
    return ignored


@pytest.hookimpl(tryfirst=True)
def pytest_collect_directory(path: Path, parent: pytest.Collector) -> pytest.Directory | None:
    if not is_challenge(path, options.expects_challenges(parent.config)):
        return None
    from pytest_unixbench.plugin import collection, worker

    worker.register(parent.config)
    return collection.ChallengeFolder.from_parent(parent, path=path)


@pytest.hookimpl(optionalhook=True)
def pytest_configure_node(node: Any) -> None:
    node.workerinput[exchange.FOLDER_KEY] = str(exchange.folder(node.config))


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_node_collection_finished(node: Any) -> None:
    """Only workers collect. The first to finish tells the controller what the run will be."""
    if plan := exchange.read(node.config, "plan"):
        from pytest_unixbench.plugin import controller

        controller.start(node.config, plan)


def pytest_unconfigure(config: pytest.Config) -> None:
    exchange.remove(config)
