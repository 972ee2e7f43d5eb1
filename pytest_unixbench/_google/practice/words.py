"""Google's searches go by whole words, whatever their case and the signs between them."""

import re

from pytest_unixbench._google.wire import invalid

_MOST_CHARACTERS, _MOST_GROUPS = 4000, 100


def spaced(text: str) -> str:
    """Each word with a space on both sides, so that `in` finds a phrase."""
    return " " + " ".join(re.findall(r"[^\W_]+", text.casefold())) + " "


def refuse_long(query: str) -> None:
    groups = len(re.findall(r"(?i)[({]|(?<!\S)-+|\bnot\b", query))
    if len(query) > _MOST_CHARACTERS or groups > _MOST_GROUPS:
        limits = f"{_MOST_CHARACTERS:,} characters, and {_MOST_GROUPS} groups and negations"
        raise invalid(f"A query may have up to {limits}.")
