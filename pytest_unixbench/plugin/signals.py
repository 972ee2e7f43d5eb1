"""End in order on Ctrl-C, SIGTERM or SIGHUP, and at once when asked again."""

import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import pytest

_ECHO_SECONDS = 0.5  # `timeout` and `uv run` deliver one signal twice


@contextmanager
def ending_in_order(before_quitting: Callable[[], None]) -> Iterator[None]:
    first: float | None = None

    def handle(*_: object) -> None:
        nonlocal first
        if first is None:
            first = time.monotonic()
            raise KeyboardInterrupt
        if time.monotonic() - first > _ECHO_SECONDS:
            try:
                before_quitting()
            finally:  # as safe as a kill: results are on disk, and the rest ends with us
                os._exit(pytest.ExitCode.INTERRUPTED)

    replaced: dict[int, Any] = {}
    if threading.current_thread() is threading.main_thread():
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            if signal.getsignal(number) in (signal.SIG_DFL, signal.default_int_handler):
                replaced[number] = signal.signal(number, handle)
    try:
        yield
    finally:
        for each, handler in replaced.items():
            signal.signal(each, handler)
