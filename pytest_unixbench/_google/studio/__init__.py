"""AgentStudio's evaluators for Google's services. Each is made with a `Client`."""

from pytest_unixbench._google.studio.calendar import Calendar
from pytest_unixbench._google.studio.docs import Docs
from pytest_unixbench._google.studio.drive import Drive
from pytest_unixbench._google.studio.gmail import Gmail

EVALUATORS = {
    "gmail": Gmail,
    "google_calendar": Calendar,
    "google_docs": Docs,
    "google_drive": Drive,
}
