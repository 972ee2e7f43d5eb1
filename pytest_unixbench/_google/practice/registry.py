"""Which function carries out which method.

Each takes the store, and by name the `body`, the `media` and the parameters that it implements.
"""

from collections.abc import Callable
from typing import Any, TypeVar

HANDLERS: dict[str, Callable[..., Any]] = {}
_F = TypeVar("_F", bound=Callable[..., Any])


def handles(method: str) -> Callable[[_F], _F]:
    def register(function: _F) -> _F:
        HANDLERS[method] = function
        return function

    return register
