"""Flags and ini keys.

`--model` and `--resume` are names that other projects use too, and a second owner breaks pytest.
So each flag always exists as `--unixbench-NAME`, and as `--NAME` only when that is on the command
line and nobody else has taken it.
"""

import argparse
import math
import os
import re
import shlex
from collections.abc import Callable
from typing import Any, NamedTuple

import pytest

from pytest_unixbench._data import kube
from pytest_unixbench._data.limits import MOST_SECONDS, MOST_SHARDS, MOST_STEPS


def _number(kind: type, least: float, most: float, words: str) -> Callable[[str], Any]:
    def parse(text: str) -> Any:
        try:
            value = kind(text)
        except ValueError:
            value = math.nan
        if not least <= value <= most:
            raise ValueError(f"expected {words}")
        return value

    return parse


def _one_of(*choices: str) -> Callable[[str], str]:
    def parse(text: str) -> str:
        if text not in choices:
            raise ValueError(f"expected one of {', '.join(choices)}")
        return text

    return parse


def _name(text: str) -> str:
    if not text.strip() or not text.isprintable():
        raise ValueError("expected a name")
    return text.strip()


def _share(text: str) -> float:
    words = "a share such as 0.8 or 80%"
    if text.endswith("%"):
        return float(_number(float, 0, 100, words)(text[:-1]) / 100)
    return float(_number(float, 0, 1, words)(text))


def _or_none(parse: Callable[[str], Any], most: int) -> Callable[[str], Any]:
    return lambda text: most if text.strip().lower() == "none" else parse(text)


def _variable(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals or not name.isidentifier():
        raise ValueError("expected NAME=VALUE")
    return name, value


def _shard(text: str) -> tuple[int, int]:
    index, _, count = text.partition("/")
    words = f"I/N such as 1/4, with I from 1 to N, and N up to {MOST_SHARDS:,}"
    shards = _number(int, 1, MOST_SHARDS, words)(count)
    return _number(int, 1, shards, words)(index), shards


def _address(text: str) -> str:
    if not re.fullmatch(r"[\w.+-]+@[\w-]+(\.[\w-]+)+", text.strip()):
        raise ValueError("expected one mail address")
    return text.strip()


def _command(text: str) -> str:
    if not text.strip():
        raise ValueError("expected a command")
    return text


_COUNT = _number(int, 1, MOST_STEPS, "a whole number from 1 to 100,000")
_SECONDS = _number(float, 1e-3, MOST_SECONDS, "a number of seconds, above 0 and up to 1,000,000")
_DOLLARS = _number(float, 1e-9, 10**9, "a number of dollars above 0")


class Option(NamedTuple):
    value: str
    """Its placeholder in --help; empty for a switch."""
    help: str
    parse: Callable[[str], Any] = _name
    repeats: bool = False


OPTIONS = {
    "model": Option("NAME", "an OpenRouter id, or local, or local:HF_REPO", repeats=True),
    "api-base": Option("URL", "any OpenAI-compatible server, instead of OpenRouter"),
    "agent": Option("NAME", "shell (the model; default), oracle, noop, human or module:Class"),
    "agent-command": Option("COMMAND", "an agent that runs inside the sandbox", _command),
    "agent-image": Option("NAME", "the recipe in dockerfiles/ that installs that agent"),
    "system-prompt": Option("FILE", "instead of the usual one, for which {default} stands"),
    "confirm": Option("", "ask before each of the agent's commands"),
    "sandbox": Option("NAME", "auto (default), docker, bubblewrap or kubernetes"),
    **{name: Option(each.value, each.help, each.parse) for name, each in kube.SETTINGS.items()},
    "watch": Option("", "show the screen of visual challenges in a browser"),
    "protocol": Option("NAME", "auto (default), tools or text", _one_of("auto", "tools", "text")),
    "attempts": Option(
        "N", "attempts at each challenge (default 1; with --audit, seeds: 3)", _COUNT
    ),
    "challenge-seed": Option(
        "N", "the first attempt's seed (default 0)", _number(int, 0, 2**31, "0 to 2,147,483,648")
    ),
    "max-steps": Option(
        "N",
        "replies in one attempt, or none; instead of the challenge's",
        _or_none(_COUNT, MOST_STEPS),
    ),
    "max-time": Option(
        "SECONDS",
        "for one attempt, or none; instead of the challenge's",
        _or_none(_SECONDS, MOST_SECONDS),
    ),
    "max-cost": Option("DOLLARS", "for one attempt", _DOLLARS),
    "budget": Option("DOLLARS", "for the whole run", _DOLLARS),
    "temperature": Option("T", "for sampling", _number(float, 0, 2, "a number from 0 to 2")),
    "top-p": Option("P", "for sampling", _number(float, 0, 1, "a number from 0 to 1")),
    "max-tokens": Option("N", "in one reply", _number(int, 1, 10**7, "a whole number above 0")),
    "reasoning-effort": Option("LEVEL", "as the model names it: low, medium, high..."),
    "provider": Option("NAME", "use only this OpenRouter provider", repeats=True),
    "max-retries": Option("N", "of one model call (default 6)", _number(int, 0, 100, "0 to 100")),
    "request-timeout": Option("SECONDS", "for one model call (default 600)", _SECONDS),
    "task-var": Option("NAME=VALUE", "fills ${NAME} in tasks of other formats", _variable, True),
    "data-dir": Option("DIR", "AgentStudio's data files (default: the nearest data/)"),
    "google-account": Option(
        "KIND", "for AgentStudio's tasks: practice (default) or live", _one_of("practice", "live")
    ),
    "google-calendar": Option("ID", "the calendar that those tasks may empty"),
    "google-recipient": Option("ADDRESS", "to whom those tasks send mail", _address),
    "run-dir": Option("DIR", "where to save the run (default: a new folder in reports/)"),
    "resume": Option("", "go on with the run in --run-dir, or the latest in reports/"),
    "shard": Option("I/N", "run the I-th of N even shares, for `unixbench merge`", _shard),
    "audit": Option("", "test the challenges instead of a model"),
    "min-score": Option("P", "exit 0 if each model reaches P and nothing is unscored", _share),
}


def _key(name: str) -> str:
    return f"unixbench_{name.replace('-', '_')}"


def _add(parser: pytest.Parser, name: str, flag: str, shown: bool) -> None:
    option = OPTIONS[name]
    title = "unixbench (each is also --unixbench-NAME, for when another plugin has the name)"
    kind: dict[str, Any] = {"action": "store_true"}
    if option.value:
        kind = {"action": "append" if option.repeats else "store", "metavar": option.value}
    text = option.help + "; repeatable" * option.repeats if shown else argparse.SUPPRESS
    parser.getgroup("unixbench", title).addoption(
        flag, dest=_key(name), default=None, help=text, **kind
    )


def add_long_names(parser: pytest.Parser) -> None:
    for name, option in OPTIONS.items():
        _add(parser, name, f"--unixbench-{name}", shown=False)
        kind: Any = "args" if option.repeats else str | int | float if option.value else "bool"
        parser.addini(_key(name), f"as --{name}", type=kind, default=None)


def add_short_names(parser: pytest.Parser, config: Any) -> None:
    args = [*map(str, config.invocation_params.args), *config.getini("addopts")]
    args += shlex.split(os.environ.get("PYTEST_ADDOPTS", ""))
    given = {arg.partition("=")[0] for arg in parser.optparser._read_args_from_files(args)}
    for name in OPTIONS:
        wanted = not given.isdisjoint((f"--{name}", "-h", "--help"))
        if wanted and f"--{name}" not in parser.optparser._option_string_actions:
            _add(parser, name, f"--{name}", shown=True)


def get(config: pytest.Config, name: str) -> Any:
    """None when it is not set."""
    option = OPTIONS[name]
    try:
        given = config.getoption(_key(name), None)
        given = config.getini(_key(name)) if given is None else given
    except (TypeError, ValueError) as error:
        raise pytest.UsageError(f"{_key(name)}: {error}") from None
    if given is None and name in kube.SETTINGS and get(config, "sandbox") == "kubernetes":
        given = os.environ.get(kube.variable(name)) or None
    if given is None or not option.value:
        return given
    try:
        if option.repeats:
            return list(dict.fromkeys(map(option.parse, given)))
        return option.parse(str(given))
    except ValueError as error:
        raise pytest.UsageError(f"--{name}: {error}, not {given!r}") from None


def expects_challenges(config: Any) -> bool:
    return any(get(config, name) for name in ("model", "agent", "audit"))


def check(config: pytest.Config) -> None:
    """Refuse a wrong value now: during collection it would come with a traceback."""
    for name in OPTIONS:
        get(config, name)
    for name in kube.SETTINGS:
        kube.put(name, get(config, name))
    if get(config, "system-prompt"):
        from pytest_unixbench.plugin.plan import read_settings

        read_settings(config)
