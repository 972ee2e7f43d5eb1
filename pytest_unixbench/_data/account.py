"""A Google account, as the core sees it. The extra `google` has the two kinds."""

from collections.abc import Mapping
from typing import Any, Literal, Protocol

from pytest_unixbench._data.snapshot import Entry

ROOT = "/google"
"""In a report and in the audit, each thing in an account is a file below this."""
HOW_TO_REACH = """

This machine is signed in to the Google account, and has no other network. Use the Gmail, \
Calendar, Drive and Docs APIs at their usual addresses, with curl or with Python's \
googleapiclient, as in `build("gmail", "v1")`. Neither needs credentials."""

CALENDAR, RECIPIENT = "AS_GCALENDAR_ID", "AS_GMAIL_RECIPIENT"
OPTION_OF_VARIABLE = {CALENDAR: "google-calendar", RECIPIENT: "google-recipient"}

Kind = Literal["simulated", "live"]


class Account(Protocol):
    kind: Kind
    fault: str
    """What went wrong on the account's side, if anything did."""
    not_built: list[str]
    """Its refusals of what Google would have done."""

    def answer(self, request: Any) -> Any:
        """For the evaluators, also once it is shut."""

    def hand_over(self) -> None:
        """Set-up is over."""

    def shut(self) -> None:
        """The agent's time is over."""

    def read(self) -> dict[str, Entry]:
        """Nothing, of a live account."""

    def put(self, files: Mapping[str, Entry | None]) -> None: ...


def is_in_account(path: str) -> bool:
    return path.startswith(f"{ROOT}/")
