"""Hooks for the process that runs attempts: an xdist worker or, without xdist, pytest itself."""

import gc
from collections import defaultdict
from collections.abc import Generator
from functools import cached_property, partial
from pathlib import Path
from typing import Literal

import pytest

from pytest_unixbench._agents.people import confirm
from pytest_unixbench._attempt import Attempt
from pytest_unixbench._data import extras
from pytest_unixbench._data.errors import BudgetSpent, ChallengeError, RunStopped, Unsupported
from pytest_unixbench._data.foreign import Foreign
from pytest_unixbench._data.result import Result
from pytest_unixbench._data.text import printable
from pytest_unixbench._models.server import load_library
from pytest_unixbench._reports.terminal import failure_text
from pytest_unixbench._reports.words import plural
from pytest_unixbench._runs.folder import RunFolder
from pytest_unixbench._runs.info import describe
from pytest_unixbench._runs.purse import Purse
from pytest_unixbench.plugin import exchange, options, outcome, overrides, shards
from pytest_unixbench.plugin.collection import CASE, CHALLENGE, deselect, remember_settings
from pytest_unixbench.plugin.console import console
from pytest_unixbench.plugin.fixtures import ATTEMPT, PREPARED, VERDICT
from pytest_unixbench.plugin.plan import Plan, Prepared, has_view, read_settings

_NAME = "unixbench-worker"


def register(session: pytest.Session) -> None:
    config = session.config
    if not config.pluginmanager.has_plugin(_NAME):
        remember_settings(config)
        config.pluginmanager.register(Worker(config), _NAME)
        overrides.register_fixtures(session)


def prepared(config: pytest.Config) -> Prepared:
    if PREPARED not in config.stash:
        if not (text := exchange.of(config).read("prepared")):
            raise pytest.UsageError("challenges need workers on the same machine as pytest")
        config.stash[PREPARED] = Prepared.model_validate_json(text)
    return config.stash[PREPARED]


class Worker:
    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._plan: Plan | None = None
        self._stand_in: pytest.Item | None = None
        """It comes next, and is not to be run: see `scheduling.py`."""

    @cached_property
    def _folder(self) -> RunFolder:
        folder = RunFolder(Path(prepared(self._config).run_folder))
        folder.join()
        self._config.add_cleanup(folder.release)
        return folder

    @cached_property
    def _purse(self) -> Purse:
        return Purse(self._folder.path, prepared(self._config).settings.budget)

    @pytest.hookimpl(wrapper=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> Generator[None]:
        yield  # -k and -m choose first
        _leave_out_those_that_need_an_extra(self._config, items)
        if shard := options.get(self._config, "shard"):
            shards.keep_share(self._config, items, *shard)

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection_finish(self, session: pytest.Session) -> None:
        self._plan = _make_plan(session)
        if (
            self._plan
            and not exchange.is_worker(self._config)
            and has_view(self._config, self._plan)
        ):
            extras.load("desktop", "view.plugin").register(session)
        if self._plan and exchange.is_worker(self._config):
            try:
                exchange.of(self._config).write("plan", self._plan.to_json())
            except OSError as error:
                raise pytest.UsageError(f"cannot write a temporary file: {error}") from None
            # Now, so that no agent's clock runs while other workers are busy with it.
            if "model_client" in self._plan.our_fixtures and read_settings(self._config).models:
                load_library()
        if self._plan and not self._plan.other_tests:
            gc.freeze()  # all this lives to the end, where pytest would search it twice for garbage

    @pytest.hookimpl(wrapper=True)
    def pytest_runtestloop(self) -> Generator[None, object, object]:
        if self._plan and not exchange.is_worker(self._config):
            from pytest_unixbench.plugin import controller

            controller.start(self._config, self._plan.to_json())
        return (yield)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_protocol(
        self, item: pytest.Item, nextitem: pytest.Item | None
    ) -> bool | None:
        if CASE not in item.stash:
            return None
        has_run = item is self._stand_in
        self._stand_in = item if nextitem is item and not has_run else None
        if has_run:
            pass
        elif earlier := prepared(self._config).finished.get(item.nodeid):
            _repeat_verdict(item, *earlier)
        elif self._may_go_on():  # or it stays missing from the run, for --resume to find
            if prepared(self._config).settings.sandbox != "kubernetes":
                return None
            from pytest_unixbench.plugin.cluster import run_with_retries

            run_with_retries(item, nextitem, self._may_go_on)
            return True
        item.session._setupstate.teardown_exact(nextitem)  # what was kept up for this item
        return True

    def _may_go_on(self) -> bool:
        try:
            self._purse.check()
        except (RunStopped, BudgetSpent):
            return False
        return True

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_setup(self, item: pytest.Item) -> None:
        if case := item.stash.get(CASE, None):
            assert self._plan
            agent = self._plan.agents[item.stash[CHALLENGE].name]
            settings = prepared(self._config).settings.model_copy(update={"agent": agent})
            seed = settings.challenge_seed + case.number - 1
            attempt = Attempt(item.stash[CHALLENGE], case.model, case.number, seed, settings)
            item.stash[ATTEMPT] = attempt
            attempt.purse, attempt.folder = self._purse, self._folder.new_attempt(attempt.key)
            challenge = attempt.challenge  # a worker that replaces a crashed one reads it anew
            if challenge.digest != prepared(self._config).digests.get(challenge.name):
                raise ChallengeError(f"{challenge.folder} has changed since the run began")
            if isinstance(challenge, Foreign) and challenge.obstacles:
                raise Unsupported("; ".join(challenge.obstacles))
            if settings.sandbox == "kubernetes":
                from pytest_unixbench.plugin.cluster import describe_pods

                describe_pods(attempt, self._folder.path)
            if settings.confirm and (terminal := console(self._config)):
                attempt.confirm = partial(confirm, terminal)

    @pytest.hookimpl(trylast=True)
    def pytest_runtest_teardown(self, item: pytest.Item) -> None:
        if item is self._stand_in:  # pytest has kept everything up for it
            item.session._setupstate.teardown_exact(item.parent)  # type: ignore[arg-type]

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        if ATTEMPT not in item.stash:
            return report
        outcome.clean_captured(report)
        error = call.excinfo.value if call.excinfo else None
        if call.when == "teardown":
            del item.stash[ATTEMPT]  # or a long run would keep every attempt in memory
            if VERDICT in item.stash:
                del item.stash[VERDICT]
        elif VERDICT in item.stash:
            self._finish(report, item.stash[VERDICT], None)
        elif error and not report.skipped:
            self._finish(report, item.stash[ATTEMPT].unscored(error), error)
        return report

    def pytest_runtest_logfinish(self) -> None:
        """An xdist worker keeps every report, for a terminal that nobody sees."""
        if self._plan and not self._plan.other_tests and exchange.is_worker(self._config):
            getattr(self._config.pluginmanager.get_plugin("terminalreporter"), "stats", {}).clear()

    def _finish(
        self, report: pytest.TestReport, result: Result, error: BaseException | None
    ) -> None:
        if isinstance(error, RunStopped):
            self._purse.stop(result.reason)
        try:
            self._folder.save_result(result)
        except RunStopped as unsaved:
            self._purse.stop(str(unsaved))
            result = result.model_copy(update={"outcome": "error", "stop": "stopped"})
        outcome.show(report, result, error)
        if result.agent == "human" and result.checks and (terminal := console(self._config)):
            reasons = "" if result.outcome == "passed" else f": {failure_text(result)}"
            terminal.say(f"\n{result.outcome.upper()} after {result.seconds:.0f} s{reasons}\n")


def _leave_out_those_that_need_an_extra(config: pytest.Config, items: list[pytest.Item]) -> None:
    by_extra = defaultdict[str, set[pytest.Item]](set)
    for item in (item for item in items if CHALLENGE in item.stash):
        for extra in extras.missing_for(item.stash[CHALLENGE].metadata):
            by_extra[extra].add(item)
    lines = []
    for extra, needy in sorted(by_extra.items()):
        deselect(config, items, needy)
        names = {item.stash[CHALLENGE].name for item in needy}
        count = plural(len(names), f"{extras.CHALLENGES_OF[extra]} challenge")
        lines.append(f"Left out: {count}. To get them: {extras.how_to_get(extra)}")
    if lines:
        exchange.of(config).write(exchange.LEFT_OUT, "\n".join(lines))


def _repeat_verdict(item: pytest.Item, earlier: str, reason: str) -> None:
    """So that pytest's counts, exit code and JUnit file cover the whole of a resumed run."""
    item.ihook.pytest_runtest_logstart(nodeid=item.nodeid, location=item.location)
    phases: tuple[Literal["setup", "call", "teardown"], ...] = ("setup", "call", "teardown")
    for when in phases:
        failed = when == "call" and earlier == "failed"
        text = f"{printable(reason)} (before the run was resumed)" if failed else None
        verdict: Literal["failed", "passed"] = "failed" if failed else "passed"
        report = pytest.TestReport(item.nodeid, item.location, {}, verdict, text, when)
        item.ihook.pytest_runtest_logreport(report=report)
    item.ihook.pytest_runtest_logfinish(nodeid=item.nodeid, location=item.location)


def _make_plan(session: pytest.Session) -> Plan | None:
    ours = [item for item in session.items if CHALLENGE in item.stash]
    shard = session.config.stash.get(shards.SHARD, None)
    if not (ours or (shard and shard.size)) or session.config.option.collectonly:
        return None
    here = session.config.invocation_params.dir
    challenges = {item.stash[CHALLENGE].name: item.stash[CHALLENGE] for item in ours}
    attempts = [(item, item.stash[CASE]) for item in ours if CASE in item.stash]
    chains = {link for item, _ in attempts for link in overrides.definitions_in_use(item)}
    agent = read_settings(session.config).agent
    return Plan(
        attempts={
            i.nodeid: (i.stash[CHALLENGE].name, case.model, case.number) for i, case in attempts
        },
        challenges={name: describe(challenge, here) for name, challenge in challenges.items()},
        agents={i.stash[CHALLENGE].name: overrides.agent_name(i, agent) for i, _ in attempts},
        other_tests=len(session.items) - len(attempts),
        shares_fixtures=any(overrides.shares_fixtures(item) for item, _ in attempts),
        our_fixtures=sorted({name for name, module in chains if module is None}),
        overrides=sorted(f"{name} ({module})" for name, module in chains if module),
        shard=shard,
    )
