"""`unixbench google`: the user's own Google account, for --google-account=live."""

import argparse
import sys
from dataclasses import replace
from pathlib import Path

from pytest_unixbench._data import extras
from pytest_unixbench._data.errors import UsageError

_WARNING = """\
With --google-account=live, models act as you in the account that you log in to. They can read all
its mail, calendars and files, DELETE them for good, share them, and SEND MAIL to anyone. What they
read goes to the model's provider and into the run's reports. Tasks also delete, for good, the mail,
events and documents that match their descriptions. Use an account that is made for this alone.
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True, metavar="ACTION")
    add = actions.add_parser("login", help="allow access, and store the tokens").add_argument
    add(
        "--credentials",
        metavar="FILE",
        type=Path,
        default=Path("credentials.json"),
        help="your OAuth client (default: %(default)s)",
    )
    add("--consent", action="store_true", help="accept that agents can delete data and send mail")
    add("--no-browser", action="store_true", help="only print the address to open")
    add("--port", type=int, default=0, help="on loopback, for Google's answer (default: any)")
    actions.add_parser("status", help="say who is logged in, and try the login")
    actions.add_parser("logout", help="delete the stored tokens")


def run(arguments: argparse.Namespace) -> int:
    login, live = extras.load("google", "login"), extras.load("google", "live")
    if arguments.action == "login":
        flow = login.read_client(arguments.credentials)
        print(_WARNING)
        if not arguments.consent:
            _ask_for_consent()
        sys.stdout.reconfigure(line_buffering=True)  # type: ignore[union-attr]
        new = login.authorize(flow, not arguments.no_browser, arguments.port)
        login.save(replace(new, address=live.whose(new)))
    if arguments.action == "logout":
        login.path().unlink(missing_ok=True)
        print("No tokens are stored. To revoke them, see https://myaccount.google.com/connections")
    else:
        print(f"Logged in as {live.whose(login.load())}. The tokens are in {login.path()}")
    return 0


def _ask_for_consent() -> None:
    if not sys.stdin.isatty():
        raise UsageError("there is no terminal to ask for consent on; add --consent to give it")
    print("Type `yes` to accept this: ", end="", flush=True)
    if sys.stdin.readline().strip().lower() != "yes":
        raise UsageError("no consent was given, so nothing was stored")
