"""Everything that can be checked or prepared before the first attempt, cheapest first."""

import os
from contextlib import ExitStack
from pathlib import Path

import pytest

from pytest_unixbench._agents.choice import agent_maker
from pytest_unixbench._data import extras
from pytest_unixbench._data.account import CALENDAR
from pytest_unixbench._data.errors import RunFolderError, UsageError
from pytest_unixbench._data.run import Settings
from pytest_unixbench._formats.layout import enclosing_challenge
from pytest_unixbench._models import local
from pytest_unixbench._models.server import OPENROUTER, Server
from pytest_unixbench._runs.folder import RunFolder, new_folder
from pytest_unixbench._runs.info import new_run
from pytest_unixbench._runs.purse import Purse
from pytest_unixbench._runs.resume import joined, refuse_other_agents
from pytest_unixbench._runs.saved import RESULTS, RUN, SavedRun
from pytest_unixbench._sandboxes.engine import Progress
from pytest_unixbench._sandboxes.engines import find_engine, prepare_images
from pytest_unixbench._sandboxes.images import BASE, image_for
from pytest_unixbench.plugin import options
from pytest_unixbench.plugin.console import console
from pytest_unixbench.plugin.ending import shown
from pytest_unixbench.plugin.plan import (
    CUSTOM,
    Plan,
    Prepared,
    contestants,
    has_view,
    read_settings,
)


def prepare(config: pytest.Config, plan: Plan, say: Progress, cleanup: ExitStack) -> Prepared:
    settings, here = read_settings(config), config.invocation_params.dir
    if config.getoption("dist", None) == "each":
        raise UsageError("--dist=each would overwrite each result with the next; use --attempts")
    if plan.shard and plan.shard.count > plan.shard.size:
        raise UsageError(
            f"--shard: {plan.shard.size} cannot be split into {plan.shard.count} shares"
        )
    if options.get(config, "audit"):
        _refuse_with_audit(config)
    else:
        _check_agent(config, settings, plan)
    served = settings.models if "model_client" in plan.our_fixtures else []
    without_tools = _check_servers(settings, served)
    _check_screens(config, settings, plan, served)
    if settings.google_account == "live":
        _check_live_account(config, plan, say)

    # A task's own image is built by its first attempt, so that one that fails spoils no other.
    images = {
        image_for(c.image, here / c.path, settings.agent_image)
        for c in plan.challenges.values()
        if c.format in ("unixbench", "agentstudio")
    }
    if settings.agent_image:
        image_for(BASE, here, settings.agent_image)  # refuses a wrong name
    needs_engine = "sandbox" in plan.our_fixtures or not plan.attempts
    engine = find_engine(settings.sandbox) if needs_engine else None
    settings = settings.model_copy(update={"sandbox": engine.name if engine else CUSTOM})
    info = new_run(settings).model_copy(
        update={
            "challenges": plan.challenges,
            "images": {image.name: image.digest for image in images},
            "planned": list(plan.attempts.values()),
            "shard": plan.shard,
        }
    )
    # A new folder is made last, so that a run that cannot start leaves none.
    path = _chosen_folder(config) if plan.attempts else None
    exists = bool(path and os.path.lexists(path))
    saved = _claim(path, options.get(config, "resume"), cleanup) if path and exists else None
    if saved and saved.info:
        joined(saved.info, info)  # refuse before the slow parts
        refuse_other_agents(saved.results.values(), plan.agents)
    if engine:
        info = prepare_images(engine, images, info, say)
    if not plan.attempts:
        return Prepared(settings=settings)

    results = saved.results if saved else {}
    finished = {
        test: (result.outcome, result.reason)
        for test, key in plan.attempts.items()
        if (result := results.get(key)) and result.outcome != "error"
    }
    unfinished = {key[1] for test, key in plan.attempts.items() if test not in finished}
    servers = _start_local_servers([m for m in served if m in unfinished], say, cleanup)
    path = path or new_folder(_reports(config), "-".join(map(_short, contestants(settings))))
    if not exists:
        _claim(path, False, cleanup)
    RunFolder(path).save_info(joined(saved.info, info) if saved and saved.info else info)
    Purse(path, settings.budget).reopen(sum(result.cost or 0 for result in results.values()))
    if plan.overrides:
        say(f"Overridden fixtures: {', '.join(plan.overrides)}")
    if saved:
        say(f"Resuming {shown(config, path)}: {len(finished)} of {len(plan.attempts)} are done")
        for problem in saved.problems[:10]:
            say(f"  passed over: {problem}")
    elif options.get(config, "resume"):
        say(f"Nothing to resume in {shown(config, path)}: this is a new run")
    return Prepared(
        settings=settings,
        run_folder=str(path),
        digests={name: challenge.digest for name, challenge in plan.challenges.items()},
        images=[image.digest for image in images if engine],
        local_servers=servers,
        without_tools=without_tools,
        finished=finished,
    )


def _short(model: str) -> str:
    return model.rpartition("/")[2]


def _start_local_servers(models: list[str], say: Progress, cleanup: ExitStack) -> dict[str, str]:
    addresses = {}
    for model in models:
        if name := local.repository(model):
            server = local.LocalServer(name, say)
            cleanup.callback(server.stop)
            addresses[model] = server.url
    return addresses


def _refuse_with_audit(config: pytest.Config) -> None:
    for name in ("resume", "min-score"):
        if config.getoption(f"--unixbench-{name}") is not None:
            raise UsageError(f"--{name} does not go with --audit, which saves and scores nothing")


def _check_agent(config: pytest.Config, settings: Settings, plan: Plan) -> None:
    for flag, given in (
        ("--agent=human", settings.agent == "human"),
        ("--confirm", settings.confirm),
    ):
        if given and config.pluginmanager.has_plugin("dsession"):
            raise UsageError(
                f"{flag} asks you at the terminal, one attempt at a time: leave out -n"
            )
        in_the_browser = flag != "--confirm" and all(c.visual for c in plan.challenges.values())
        if given and not console(config) and not in_the_browser:
            raise UsageError(f"{flag} needs a terminal for both input and output")
    if settings.agent_command and settings.agent != "command":
        raise UsageError("--agent and --agent-command each name an agent; give one")
    if settings.confirm and settings.agent in ("human", "command"):
        raise UsageError("--confirm cannot see the commands of a person or of --agent-command")
    if "agent" not in plan.our_fixtures:
        return
    if settings.system_prompt and settings.agent != "shell":
        raise UsageError("--system-prompt is for the default agent; any other brings its own")
    asks = settings.agent in ("shell", "command")
    if asks and not settings.models and "model_client" in plan.our_fixtures:
        raise UsageError(
            "no model is named. Add --model=NAME for one on OpenRouter, --model=local for a small "
            "one on this machine, or --agent=oracle to run the reference solutions."
        )
    agent_maker(settings, None)


def _check_screens(
    config: pytest.Config, settings: Settings, plan: Plan, models: list[str]
) -> None:
    if options.get(config, "watch") and not has_view(config, plan):
        raise UsageError("--watch shows the screen of an attempt, and none here has one")
    if options.get(config, "watch") and config.pluginmanager.has_plugin("dsession"):
        raise UsageError("--watch shows one attempt at a time: leave out -n")
    if settings.agent == "shell" and any(each.visual for each in plan.challenges.values()):
        extras.load("desktop", "sighted").refuse_blind_models(models, settings)


def _check_live_account(config: pytest.Config, plan: Plan, say: Progress) -> None:
    from pytest_unixbench.plugin.studio import google_variables

    if not any(each.format == "agentstudio" for each in plan.challenges.values()):
        raise UsageError(
            "--google-account=live is for AgentStudio's tasks, and there is none here. A challenge "
            "folder fills an empty account, so it always gets a practice one."
        )
    variables = google_variables(config) | dict(options.get(config, "task-var") or [])
    stored = extras.load("google", "login").load()
    address = extras.load("google", "live").whose(stored, variables.get(CALENDAR))
    say(f"Using the live Google account {address}: agents can delete its data and send its mail")


def _check_servers(settings: Settings, models: list[str]) -> list[str]:
    remote = [model for model in models if not local.repository(model)]
    if len(remote) < len(models):
        local.check_installed()
    if not remote:
        if settings.api_base:
            Server(settings.api_base)  # it is saved with the run all the same
        return []
    server = Server(settings.api_base or OPENROUTER)
    server.key()
    listed = server.models_without_tools()
    return [model for model in remote if model in listed or model.partition(":")[0] in listed]


def _reports(config: pytest.Config) -> Path:
    here = config.invocation_params.dir  # in startup/, a report would become part of the task
    return (config.rootpath if enclosing_challenge(here, False) else here) / "reports"


def _chosen_folder(config: pytest.Config) -> Path | None:
    here = config.invocation_params.dir
    if named := options.get(config, "run-dir"):
        return Path(os.path.abspath(here / os.path.expanduser(named)))
    if not options.get(config, "resume"):
        return None
    runs = sorted(_reports(config).glob(f"*/{RUN}"), key=lambda path: path.stat().st_mtime_ns)
    if not runs:
        raise UsageError("--resume found no run in reports/; name one with --run-dir")
    return runs[-1].parent


def _claim(path: Path, resume: bool, cleanup: ExitStack) -> SavedRun | None:
    folder = RunFolder(path)
    cleanup.callback(folder.release)
    folder.claim()
    if not (path / RUN).exists() and not (path / RESULTS).exists():
        return None
    if not resume:
        raise RunFolderError(f"{path} holds a run already: add --resume, or choose another folder")
    saved = SavedRun.read(path)
    if saved.info is None:
        raise RunFolderError(f"cannot resume {path}: {saved.problems[0]}")
    return saved
