"""Let a user's fixtures override ours, and tell which do."""

from collections.abc import Iterator

import pytest

from pytest_unixbench.plugin import fixtures

_PUBLIC = ("challenge", "sandbox", "agent_shell", "model_client", "agent")


def register_fixtures(session: pytest.Session) -> None:
    """Ours come late, and the latest wins: so those of the root conftest.py go on top again."""
    manager = session._fixturemanager
    theirs = [each for name in _PUBLIC for each in manager.getfixturedefs(name, session) or ()]
    session.config.pluginmanager.register(fixtures, "unixbench-fixtures")
    for each in theirs:
        pytest.register_fixture(
            name=each.argname,
            func=each.func,
            node=session,
            scope=each.scope,
            params=each.params,
            ids=each.ids,
        )


def definitions_in_use(item: pytest.Item) -> Iterator[tuple[str, str | None]]:
    """Each fixture's name, with the module that overrides it, or None for our own definition."""
    assert isinstance(item, pytest.Function)
    for name in _PUBLIC:
        for definition in reversed(item._fixtureinfo.name2fixturedefs.get(name, ())):
            module = definition.func.__module__
            yield name, None if module == fixtures.__name__ else module
            if name not in definition.argnames:  # it does not build on the one that it overrides
                break
