"""The one door from the core to an extra, which is imported only when a challenge needs it."""

from importlib import import_module
from importlib.util import find_spec
from typing import Any

from pytest_unixbench._data.challenge import Metadata
from pytest_unixbench._data.errors import Unsupported

CHALLENGES_OF = {"desktop": "desktop", "google": "Google Workspace"}
_LIBRARIES = {
    "desktop": ("PIL", "docx", "openpyxl", "pptx", "websockets"),
    "google": ("googleapiclient", "google_auth_oauthlib", "dateutil", "h11", "trustme"),
}


def has(extra: str) -> bool:
    return all(map(find_spec, _LIBRARIES[extra]))


def missing_for(metadata: Metadata) -> list[str]:
    needs = {"desktop": metadata.visual, "google": metadata.google}
    return [extra for extra, is_needed in needs.items() if is_needed and not has(extra)]


def how_to_get(extra: str) -> str:
    return f"pip install 'pytest-unixbench[{extra}]' (in a checkout: pip install '.[{extra}]')"


def load(extra: str, module: str) -> Any:
    if not has(extra):
        raise Unsupported(f"it needs the extra `{extra}`: {how_to_get(extra)}")
    return import_module(f"pytest_unixbench._{extra}.{module}")
