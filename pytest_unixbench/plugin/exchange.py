"""How workers and the controller tell each other what xdist has no message for."""

import os
import shutil
import tempfile
from pathlib import Path

import pytest

FOLDER_KEY = "unixbench_exchange"
_FOLDER = pytest.StashKey[Path]()


def is_worker(config: pytest.Config) -> bool:
    return hasattr(config, "workerinput")


def folder(config: pytest.Config) -> Path:
    """It is made on first write, so a run without challenges leaves no trace."""
    if is_worker(config):
        return Path(config.workerinput[FOLDER_KEY])  # type: ignore[attr-defined]
    name = f"unixbench-{os.urandom(12).hex()}"
    return config.stash.setdefault(_FOLDER, Path(tempfile.gettempdir(), name))


def write(config: pytest.Config, name: str, text: str) -> None:
    folder(config).mkdir(mode=0o700, exist_ok=True)
    draft = folder(config) / f"{name}.{os.getpid()}"
    draft.write_text(text)
    draft.replace(folder(config) / name)


def read(config: pytest.Config, name: str) -> str | None:
    path = folder(config) / name
    return path.read_text() if path.exists() else None


def remove(config: pytest.Config) -> None:
    if _FOLDER in config.stash:
        shutil.rmtree(config.stash[_FOLDER], ignore_errors=True)
