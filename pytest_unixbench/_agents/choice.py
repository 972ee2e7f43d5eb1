"""`--agent NAME`."""

import os
import sys
from collections.abc import Callable
from importlib import import_module

from pytest_unixbench._agents.model_agent import ModelAgent
from pytest_unixbench._agents.scripted import Noop, Script
from pytest_unixbench._agents.task import Agent
from pytest_unixbench._data.challenge import Challenge
from pytest_unixbench._data.errors import ChallengeError, UsageError

NEED_NO_MODEL = ("oracle", "noop")


def agent_maker(name: str) -> Callable[[Challenge], Agent]:
    built_in: dict[str, Callable[[Challenge], Agent]] = {
        "shell": lambda _: ModelAgent(),
        "oracle": _oracle,
        "noop": lambda _: Noop(),
    }
    if name in built_in:
        return built_in[name]
    module, _, attribute = name.partition(":")
    if not module or not attribute:
        raise UsageError(f"--agent={name}: choose from {', '.join(built_in)} or module:Class")
    if os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())
    try:
        found: Callable[[], Agent] = getattr(import_module(module), attribute)
    except Exception as error:
        raise UsageError(f"--agent={name} cannot be loaded: {error}") from None
    if not callable(getattr(found, "run", None)):
        raise UsageError(f"--agent={name}: the class needs a method run(self, task)")
    return lambda _: found()


def _oracle(challenge: Challenge) -> Agent:
    if challenge.solution is None:
        raise ChallengeError(f"{challenge.folder} has no solution.sh for the oracle to run")
    return Script(challenge.solution)
