"""The one form of most checks."""

from pytest_unixbench._validation.studio.filesystem import require


def require_presence(found: object, wanted: bool, what: str) -> None:
    require(bool(found) == wanted, f"there is no {what}" if wanted else f"there is still a {what}")
