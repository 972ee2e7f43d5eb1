"""What a run's workers share while it goes: the money spent, and whether to stop."""

import contextlib
import fcntl
import hashlib
import math
import os
import struct
import time
import uuid
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from pytest_unixbench._data.errors import BudgetSpent, RunStopped
from pytest_unixbench._runs.files import saving

_STATE = ".state"
_CALLS = ".calls"
_MARGIN = 2
"""A call is expected to cost up to this many times the model's dearest so far."""
_HEAD = struct.Struct("<d1000s")


class Purse:
    """One small file that is overwritten in place, so it works also when the disk is full."""

    def __init__(self, run_folder: Path, budget: float | None) -> None:
        self._path, self._budget = run_folder / _STATE, budget
        self._calls = run_folder / _CALLS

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

    def pay(self, cost: float, price_of: str | None = None) -> None:
        """`price_of` names a model, when this is what one of its replies cost."""
        with self._state() as state:
            state[0] += cost
        if price_of and self._budget is not None:
            with self._state():
                dearest = max(cost, self._dearest(price_of) or 0)
                self._calls.mkdir(exist_ok=True)
                self._price_file(price_of).write_text(repr(dearest))

    def check(self) -> None:
        """Raise unless the run may make another call."""
        with self._state() as (spent, reason):
            self._check(spent, reason)

    @contextlib.contextmanager
    def reserve(self, model: str) -> Iterator[float]:
        """Hold money for one call, which is paid for inside the block. Gives its likely cost.

        Waits for as long as the calls in flight could spend what is left, so that only the
        run's last call goes past the budget. A model's first call has no price, and holds it all.
        """
        if self._budget is None:
            self.check()
            yield 0.0
            return
        while True:
            with self._state() as (spent, reason):
                self._check(spent, reason)
                dearest = self._dearest(model)
                amount = math.inf if dearest is None else dearest * _MARGIN
                if hold := self._hold(amount, left=self._budget - spent):
                    break
            time.sleep(0.05)
        with hold:
            yield dearest or 0.0

    def _check(self, spent: float, reason: str) -> None:
        if reason:
            raise RunStopped(reason)
        if self._budget is not None and spent >= self._budget - 1e-12:
            raise BudgetSpent(f"the budget of ${self._budget:g} is spent")

    def _hold(self, amount: float, left: float) -> IO[bytes] | None:
        """A hold is a locked file with an amount in it, so a killed worker's hold ends with it."""
        self._calls.mkdir(exist_ok=True)
        for path in self._calls.glob("hold-*"):
            with path.open("rb") as file:
                try:
                    fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                except BlockingIOError:
                    left -= float(file.read())
                else:
                    path.unlink()
        if left <= 1e-12:
            return None
        path = self._calls / f"hold-{uuid.uuid4().hex}"
        path.write_text(repr(amount))
        hold = path.open("rb")
        fcntl.flock(hold, fcntl.LOCK_EX)
        return hold

    def _dearest(self, model: str) -> float | None:
        try:
            return float(self._price_file(model).read_text())
        except (FileNotFoundError, ValueError):
            return None

    def _price_file(self, model: str) -> Path:
        return self._calls / f"price-{hashlib.sha256(ascii(model).encode()).hexdigest()[:16]}"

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
