"""What a challenge's own texts say: the paths that they name, and what the validators use."""

import posixpath
import re

from pytest_unixbench._data.challenge import Challenge, matches
from pytest_unixbench._data.snapshot import WORKSPACE

_ABSOLUTE = re.compile(r"(?<![\w./:$})*~-])(?:/[\w.@+-]+)+")
_FILE_NAME = re.compile(r"(?<![\w./$-])(?:/workspace/|\./)?((?:[\w-]+/)*[\w-]{2,}\.[a-z]\w{0,5})\b")
_SYSTEM = [WORKSPACE, "/dev", "/proc", "/sys", "/bin", "/sbin", "/usr/bin", "/usr/sbin", "/usr/lib"]


def names(text: str, word: str) -> bool:
    start = r"(?<![\w-])" if word[:1].isalnum() else ""
    return bool(word and re.search(rf"{start}{re.escape(word)}(?![\w-])", text))


def outside_paths(text: str) -> list[str]:
    """Absolute paths that are neither the working directory nor the system's own programs."""
    paths = (posixpath.normpath(path.rstrip(".")) for path in _ABSOLUTE.findall(text))
    return [path for path in dict.fromkeys(paths) if path != "/" and not matches(path, _SYSTEM)]


def file_names(text: str) -> list[str]:
    return list(dict.fromkeys(_FILE_NAME.findall(text)))


def validators(challenge: Challenge) -> str:
    return f"{challenge.validate_py or ''}\n{challenge.validate_sh or ''}"
