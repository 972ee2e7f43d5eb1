"""Which server a model is on, and which key goes to it."""

import os
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from pytest_unixbench._data.errors import UsageError

if TYPE_CHECKING:
    import openai

OPENROUTER = "https://openrouter.ai/api/v1"
KEY_VARIABLES = ("OPENROUTER_API_KEY", "UNIXBENCH_API_KEY")
_SHORTEST_SECRET = 8  # hiding a stand-in key such as "x" would garble every message


@dataclass(frozen=True)
class Server:
    url: str
    local: bool = False

    def __post_init__(self) -> None:
        try:
            parts = urlsplit(self.url)
            is_url = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            is_url = False
        if not is_url:
            raise UsageError("--api-base must be an address such as http://localhost:8000/v1")
        if parts.username or parts.password or parts.query:
            raise UsageError(
                "--api-base is saved with the run, so it may not hold a password or a query. "
                "Put the key in UNIXBENCH_API_KEY."
            )

    @property
    def is_openrouter(self) -> bool:
        parts = urlsplit(self.url)
        return parts.scheme == "https" and parts.hostname == "openrouter.ai"

    def key(self) -> str | None:
        name = KEY_VARIABLES[0] if self.is_openrouter else KEY_VARIABLES[1]
        key = "" if self.local else os.environ.get(name, "").strip()
        if not key and self.is_openrouter:
            raise UsageError(
                f"{name} is not set. Get a key at https://openrouter.ai/keys, or use "
                "--api-base for another server, or --model=local, which needs no account."
            )
        if not (key.isascii() and key.isprintable()):
            raise UsageError(f"{name} holds characters that no key has; copy it again")
        return key or None

    def client(self) -> "openai.OpenAI":
        import openai

        # What is left unsaid here, the library would take from OPENAI_* variables.
        headers: dict[str, Any] = {
            "OpenAI-Organization": openai.omit,
            "OpenAI-Project": openai.omit,
        }
        if self.is_openrouter:
            headers["X-OpenRouter-Title"] = "unixbench"
        key = self.key() or "none"
        return openai.OpenAI(base_url=self.url, api_key=key, max_retries=0, default_headers=headers)

    def models_without_tools(self) -> list[str]:
        """Also makes sure that the server answers."""
        import openai

        try:
            with self.client() as client:
                listing: Any = client.with_options(max_retries=1, timeout=15).get(
                    "/models", cast_to=object
                )
            return [
                model["id"]
                for model in listing["data"]
                if "tools" not in (model.get("supported_parameters") or ["tools"])
            ]
        except openai.APIConnectionError as error:
            cause = error.__cause__ or error
            raise UsageError(
                f"cannot reach the model's server at {self.url}: {hide_keys(str(cause))}"
            ) from None
        except (openai.APIError, LookupError, TypeError, AttributeError, ValueError):
            return []  # it answers, but lists no models


def hide_keys(text: str) -> str:
    """Servers quote a key that they reject."""
    for name in KEY_VARIABLES:
        key = os.environ.get(name, "").strip()
        if len(key) >= _SHORTEST_SECRET:
            text = text.replace(key, f"[{name}]")
    return text
