"""The hooks that a conftest.py or another plugin can implement."""

from collections.abc import Callable, Mapping

import pytest


@pytest.hookspec
def pytest_unixbench_evaluators(config: pytest.Config) -> Mapping[str, Callable[[], object]]:
    """Further evaluators for AgentStudio tasks: a class for each name. See docs/formats.md."""
    raise NotImplementedError
