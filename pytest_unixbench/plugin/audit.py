"""`--audit`: each check of a challenge is a test item."""

from collections.abc import Callable, Generator, Iterator

import pytest

from pytest_unixbench._audit.checks import DEFAULT_SEEDS, Audit, labels
from pytest_unixbench._data.challenge import Challenge
from pytest_unixbench._data.errors import UnixbenchError
from pytest_unixbench._data.text import printable
from pytest_unixbench._sandboxes.engines import find_engine
from pytest_unixbench.plugin import options
from pytest_unixbench.plugin.collection import CHALLENGE
from pytest_unixbench.plugin.worker import prepared

_NAME = "unixbench-audit"


def audit_tests(challenge: Challenge) -> Iterator[tuple[str, Callable[..., None]]]:
    for label in labels(challenge):
        yield label, _test(challenge, label)


def _test(challenge: Challenge, label: str) -> Callable[..., None]:
    def test(request: pytest.FixtureRequest) -> None:
        plugins = request.config.pluginmanager
        if not plugins.has_plugin(_NAME):
            plugins.register(Auditor(request.config), _NAME)
        auditor = plugins.get_plugin(_NAME)
        assert isinstance(auditor, Auditor)
        if findings := auditor.audit_of(challenge).check(label):
            pytest.fail("\n\n".join(map(str, findings)), pytrace=False)

    return test


class Auditor:
    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._audit: Audit | None = None

    def audit_of(self, challenge: Challenge) -> Audit:
        """Only the latest is kept: it holds snapshots, and a challenge's items come together."""
        if self._audit is None or self._audit.challenge is not challenge:
            settings = prepared(self._config).settings
            count = options.get(self._config, "attempts") or DEFAULT_SEEDS
            seeds = range(settings.challenge_seed, settings.challenge_seed + count)
            self._audit = Audit(challenge, find_engine(settings.sandbox), seeds, settings.max_time)
        return self._audit

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        """An engine's fault says nothing about the challenge, so it is an ERROR."""
        report = yield
        error = call.excinfo.value if call.excinfo else None
        if CHALLENGE in item.stash and call.when == "call" and isinstance(error, UnixbenchError):
            report.when, report.longrepr = "setup", printable(str(error))
        return report
