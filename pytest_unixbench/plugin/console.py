"""Find the terminal for --agent=human, --confirm and the `human` evaluator."""

import os

import pytest

from pytest_unixbench._agents.console import Console
from pytest_unixbench.plugin import exchange

_CONSOLE = pytest.StashKey[Console | None]()


def console(config: pytest.Config) -> Console | None:
    """None with no terminal, and under xdist, whose workers have none."""
    if _CONSOLE not in config.stash:
        alone = not exchange.is_worker(config) and not config.pluginmanager.has_plugin("dsession")
        config.stash[_CONSOLE] = _open(config) if alone else None
    return config.stash[_CONSOLE]


def _open(config: pytest.Config) -> Console | None:
    # Capturing by descriptor keeps the real ones aside; any other kind leaves them in place.
    capture = getattr(config.pluginmanager.get_plugin("capturemanager"), "_global_capturing", None)
    real = [
        getattr(getattr(capture, name, None), "targetfd_save", usual)
        for usual, name in enumerate(("in_", "out"))
    ]
    return Console(*real) if all(map(os.isatty, real)) else None
