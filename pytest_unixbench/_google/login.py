"""Get, keep and read the tokens of the user's own Google account."""

import json
import os
import tempfile
from dataclasses import asdict, dataclass, field
from pathlib import Path

from google_auth_oauthlib.flow import InstalledAppFlow
from platformdirs import user_config_path

from pytest_unixbench._data.errors import ChallengeError, UsageError
from pytest_unixbench._data.text import one_line
from pytest_unixbench._formats.text_file import read_text

# Only the widest of Gmail's lets a reset delete for good.
SCOPES = ["https://mail.google.com/"]
SCOPES += [f"https://www.googleapis.com/auth/{name}" for name in ("calendar", "drive", "documents")]
_PATIENCE_SECONDS = 600


@dataclass(frozen=True)
class Login:
    """It is stored only once the user has consented."""

    client_id: str
    token_uri: str
    client_secret: str = field(repr=False)
    refresh_token: str = field(repr=False)
    address: str = ""


def path() -> Path:
    return user_config_path("unixbench") / "google" / "login.json"


def read_client(credentials: Path) -> InstalledAppFlow:
    try:
        client = json.loads(read_text(credentials))["installed"]
        if not all(client[key] for key in ("client_id", "client_secret", "auth_uri", "token_uri")):
            raise ValueError
    except (ChallengeError, OSError) as error:
        raise UsageError(f"cannot read the OAuth client: {error}") from None
    except (ValueError, KeyError, TypeError, RecursionError):
        raise UsageError(
            f"{credentials} is not the JSON file of an OAuth client of the type Desktop app, as "
            "Google Cloud's console gives it"
        ) from None
    return InstalledAppFlow.from_client_config({"installed": client}, SCOPES)


def authorize(flow: InstalledAppFlow, open_browser: bool, port: int) -> Login:
    try:
        got = flow.run_local_server(
            host="127.0.0.1",
            port=port,
            open_browser=open_browser,
            timeout_seconds=_PATIENCE_SECONDS,
            authorization_prompt_message="Open this address, and allow all that it asks:\n{url}",
            success_message="You may close this page, and go back to the terminal.",
            prompt="consent",  # or a second login gets no refresh token
        )
    except Warning:  # how oauthlib says that the scopes differ
        raise UsageError("not all access was granted: log in again, and tick every box") from None
    except Exception as error:  # oauthlib, requests and the local server each have their own
        raise UsageError(f"the login failed: {one_line(str(error), 300)}") from None
    if not got.refresh_token:
        raise UsageError("the login failed: Google gave no refresh token")
    return Login(got.client_id, got.token_uri, got.client_secret, got.refresh_token)


def save(login: Login) -> None:
    path().parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile("w", dir=path().parent, delete=False) as draft:  # mode 600
        json.dump(asdict(login), draft)
    os.replace(draft.name, path())


def load() -> Login:
    try:
        status = path().stat()
        login = Login(**json.loads(path().read_bytes()))
    except FileNotFoundError:
        raise UsageError("no Google account is logged in: run `unixbench google login`") from None
    except (OSError, ValueError, TypeError):
        raise UsageError(f"{path()} cannot be read: run `unixbench google login`") from None
    if status.st_mode & 0o077 or status.st_uid != os.getuid():
        raise UsageError(f"{path()} must be yours alone: chmod 600 it")
    return login
