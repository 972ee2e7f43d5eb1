"""What a run's workers share while it goes: the money spent, and whether to stop."""

import contextlib
import fcntl
import os
import struct
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pytest_unixbench._data.errors import BudgetSpent, RunStopped
from pytest_unixbench._runs.files import saving

_STATE = ".state"
_HEAD = struct.Struct("<d1000s")


class Purse:
    """One small file that is overwritten in place, so it works also when the disk is full."""

    def __init__(self, run_folder: Path, budget: float | None) -> None:
        self._path, self._budget = run_folder / _STATE, budget

    def reopen(self, spent: float) -> None:
        """Start, or resume. `spent` is a floor, in case this file was lost."""
        with saving(self._path):
            self._path.touch()
            with self._state() as state:
                state[:] = max(state[0], spent), ""

    @property
    def spent(self) -> float:
        with self._state() as state:
            return float(state[0])

    @property
    def stop_reason(self) -> str:
        with self._state() as state:
            return str(state[1])

    def stop(self, reason: str) -> None:
        with contextlib.suppress(RunStopped), self._state() as state:
            state[1] = state[1] or reason

    def pay(self, cost: float) -> None:
        with self._state() as state:
            state[0] += cost

    def check(self) -> None:
        """Raise unless the run may make another call."""
        with self._state() as (spent, reason):
            if reason:
                raise RunStopped(reason)
            if self._budget is not None and spent >= self._budget - 1e-12:
                raise BudgetSpent(f"the budget of ${self._budget:g} is spent")

    @contextlib.contextmanager
    def _state(self) -> Iterator[list[Any]]:
        with saving(self._path), self._path.open("r+b", buffering=0) as file:
            fcntl.flock(file, fcntl.LOCK_EX)
            stored = file.read(_HEAD.size)
            spent, reason = _HEAD.unpack(stored.ljust(_HEAD.size, b"\0"))
            state = [spent, reason.rstrip(b"\0").decode(errors="replace")]
            yield state
            packed = _HEAD.pack(state[0], state[1].encode(errors="replace"))
            if packed != stored:
                os.pwrite(file.fileno(), packed, 0)
