"""A part of another format's settings, in which no key goes unnoticed."""

import math
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeVar

import yaml

from pytest_unixbench._data.account import OPTION_OF_VARIABLE
from pytest_unixbench._data.errors import ChallengeError
from pytest_unixbench._formats.text_file import read_text

T = TypeVar("T")
_KINDS = {str: "text", float: "a number", bool: "true or false", list: "a list", dict: "a mapping"}
_VARIABLE = re.compile(r"\$(?:(\$)|(\w+)|\{(\w+)(?:(:?[-?+])([^}]*))?\})")
_MAX_VALUES = 100_000


class Section:
    """Each key is taken once. `finish` names those left as unsupported."""

    def __init__(self, values: Any, where: str, obstacles: list[str], path: Path) -> None:
        if not isinstance(values, dict | None):
            raise ChallengeError(f"{path}: {where or 'the file'} must be a mapping")
        self.left: dict[str, Any] = {str(key): value for key, value in (values or {}).items()}
        self.obstacles, self.path, self._where = obstacles, path, where

    def take(self, key: str, kind: type[T], default: T) -> T:
        value = self.left.pop(key, None)
        if value is None:
            return default
        if type(value) in (int, float) and kind in (str, float):
            value = kind(value)  # type: ignore[call-arg]
        if not isinstance(value, kind) or (isinstance(value, float) and not 0 <= value < math.inf):
            raise self.wrong(key, f"must be {_KINDS[kind]}, not {value!r:.60}")
        return value

    def section(self, key: str) -> "Section":
        return self.within(key, self.left.pop(key, None))

    def within(self, key: str, values: Any) -> "Section":
        return Section(values, self._name(key), self.obstacles, self.path)

    def drop(self, *keys: str) -> None:
        """These change nothing that an agent or a verifier could notice."""
        for key in keys:
            self.left.pop(key, None)

    def refuse(self, key: str, value: object = None) -> None:
        shown = "" if value is None else f" = {value!r:.60}"
        self.obstacles.append(f"{self.path.name}: {self._name(key)}{shown} is not supported")

    def wrong(self, key: str, problem: str) -> ChallengeError:
        return ChallengeError(f"{self.path}: {self._name(key)} {problem}")

    def finish(self) -> None:
        for key, value in self.left.items():
            if value and not key.startswith("x-"):
                self.refuse(key)

    def _name(self, key: str) -> str:
        return f"{self._where}.{key}".lstrip(".")


def read_yaml(path: Path) -> Any:
    try:
        value = yaml.safe_load(read_text(path))
    except (yaml.YAMLError, RecursionError, ValueError) as error:
        raise ChallengeError(f"{path}: not valid YAML: {error}") from None
    pending = [value]
    for each in pending:  # aliases can make a small file stand for any amount
        if len(pending) > _MAX_VALUES:
            raise ChallengeError(f"{path}: it has more than {_MAX_VALUES:,} values")
        if isinstance(each, dict | list):
            pending += each.values() if isinstance(each, dict) else each
    return value


def expand(text: str, variables: Mapping[str, str], obstacles: list[str]) -> str:
    """As Compose does, but never from this machine's environment, which may hold keys."""

    def value(match: re.Match[str]) -> str:
        dollar, bare, braced, operator, default = match.groups()
        found = variables.get(bare or braced)
        is_set = bool(found) or (found is not None and not (operator or "").startswith(":"))
        if (operator or "").endswith("+"):
            return default if is_set else ""
        if dollar or is_set:
            return dollar or found or ""
        if not (operator or "").endswith("-"):
            obstacles.append(needs_variable(bare or braced))
        return default or ""

    return _VARIABLE.sub(value, text)


def needs_variable(name: str) -> str:
    flag = OPTION_OF_VARIABLE.get(name, f"task-var {name}")
    return f"the variable {name} is not set (--{flag}=VALUE)"


def megabytes(text: str, section: Section, key: str) -> int | None:
    if not (match := re.fullmatch(r"(?i)(\d+\.?\d*) ?([kmgt]?)i?b?|", text.strip())):
        raise section.wrong(key, f"must be a size such as 2G, not {text!r:.60}")
    if not text.strip():
        return None
    return math.ceil(float(match[1]) * math.pow(1024, " kmgt".index(match[2].lower() or " ") - 2))
