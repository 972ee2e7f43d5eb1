"""The agent's time."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager


class Clock:
    """Calls `on_expiry` at the deadline, from another thread if need be.

    A model call may turn out to have been the provider's fault only after the deadline. Its time
    is then given back, and `on_reprieve` is called.
    """

    def __init__(
        self, limit: float, on_expiry: Callable[[], None], on_reprieve: Callable[[], None]
    ) -> None:
        self.limit = limit
        self.expired = False
        self.on_expiry, self._on_reprieve = on_expiry, on_reprieve
        self._began = time.monotonic()
        self._paused_at: float | None = None
        self._changed = threading.Condition()
        self._closed = False
        self._watcher = threading.Thread(target=self._watch, name="Clock", daemon=True)
        self._watcher.start()

    @property
    def elapsed(self) -> float:
        return (self._paused_at or time.monotonic()) - self._began

    @property
    def left(self) -> float:
        return max(self.limit - self.elapsed, 0)

    def set_back(self, elapsed: float) -> None:
        with self._changed:
            self._began += self.elapsed - elapsed
            if self.expired and self.left:
                self.expired = False
                self._on_reprieve()
            self._changed.notify()

    @contextmanager
    def paused(self) -> Iterator[None]:
        with self._changed:
            self._paused_at = time.monotonic()
        try:
            yield
        finally:
            with self._changed:
                self._began += time.monotonic() - self._paused_at
                self._paused_at = None
                self._changed.notify()

    @contextmanager
    def held(self) -> Iterator[None]:
        """Put off `on_expiry` until the end of the block, which must itself end in time."""
        with self._changed:
            try:
                yield
            finally:
                self._expire_if_due()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()
        self._watcher.join()

    def _expire_if_due(self) -> None:
        if not self.expired and not self.left:
            self.expired = True
            self.on_expiry()

    def _watch(self) -> None:
        with self._changed:
            while not self._closed:
                self._expire_if_due()
                self._changed.wait(None if self.expired or self._paused_at else self.left)
