"""Everything that can be checked or prepared before the first attempt, cheapest first."""

from contextlib import ExitStack
from pathlib import Path

import pytest

from pytest_unixbench._agents.choice import agent_maker
from pytest_unixbench._data.errors import RunFolderError, UsageError
from pytest_unixbench._data.run import Settings
from pytest_unixbench._models import local
from pytest_unixbench._models.server import OPENROUTER, Server
from pytest_unixbench._runs.folder import RunFolder, new_folder
from pytest_unixbench._runs.info import new_run
from pytest_unixbench._runs.purse import Purse
from pytest_unixbench._runs.resume import joined
from pytest_unixbench._runs.saved import RESULTS, RUN, SavedRun
from pytest_unixbench._sandboxes.engine import Progress
from pytest_unixbench._sandboxes.engines import find_engine, prepare_images
from pytest_unixbench._sandboxes.images import find_image
from pytest_unixbench.plugin import options
from pytest_unixbench.plugin.plan import Plan, Prepared, contestants, read_settings


def prepare(config: pytest.Config, plan: Plan, say: Progress, cleanup: ExitStack) -> Prepared:
    settings, here = read_settings(config), config.invocation_params.dir
    if options.get(config, "audit"):
        _refuse_with_audit(config)
    else:
        _check_agent(settings, plan)
    served = settings.models if "model_client" in plan.our_fixtures else []
    without_tools = _check_servers(settings, served)

    images = {find_image(c.image, here / c.path) for c in plan.challenges.values()}
    engine = (
        find_engine(settings.sandbox)
        if "sandbox" in plan.our_fixtures or not plan.attempts
        else None
    )
    settings = settings.model_copy(update={"sandbox": engine.name if engine else "custom"})
    info = new_run(settings).model_copy(
        update={
            "challenges": plan.challenges,
            "images": {image.name: image.digest for image in images},
            "planned": list(plan.attempts.values()),
        }
    )
    path = _chosen_folder(config) if plan.attempts else None
    saved = _claim(path, config, cleanup) if path else None
    if saved and saved.info:
        joined(saved.info, info)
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
    servers = {}
    for model in served:
        if model in unfinished and (name := local.repository(model)):
            server = local.LocalServer(name, say)
            cleanup.callback(server.stop)
            servers[model] = server.url
    if path is None:
        path = new_folder(here / "reports", "-".join(contestants(settings)).rpartition("/")[2])
        _claim(path, config, cleanup)
    RunFolder(path).save_info(joined(saved.info, info) if saved and saved.info else info)
    Purse(path, settings.budget).reopen(sum(result.cost or 0 for result in results.values()))
    if saved:
        say(f"Resuming {path}: {len(finished)} of {len(plan.attempts)} attempts are done")
        for problem in saved.problems:
            say(f"  passed over: {problem}")
    return Prepared(
        settings=settings,
        run_folder=str(path),
        local_servers=servers,
        without_tools=without_tools,
        finished=finished,
    )


def _refuse_with_audit(config: pytest.Config) -> None:
    for name in ("resume", "min-score"):
        if config.getoption(f"--unixbench-{name}") is not None:
            raise UsageError(f"--{name} does not go with --audit, which saves and scores nothing")


def _check_agent(settings: Settings, plan: Plan) -> None:
    if "agent" not in plan.our_fixtures:
        return
    if settings.agent == "shell" and not settings.models and "model_client" in plan.our_fixtures:
        raise UsageError(
            "no model is named. Add --model=NAME for one on OpenRouter, --model=local for a small "
            "one on this machine, or --agent=oracle to run the reference solutions."
        )
    agent_maker(settings.agent)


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


def _chosen_folder(config: pytest.Config) -> Path | None:
    here = config.invocation_params.dir
    if named := options.get(config, "run-dir"):
        return Path(here, Path(named).expanduser())
    if not options.get(config, "resume"):
        return None
    runs = sorted((here / "reports").glob(f"*/{RUN}"), key=lambda path: path.stat().st_mtime_ns)
    if not runs:
        raise UsageError("--resume found no run in reports/; name one with --run-dir")
    return runs[-1].parent


def _claim(path: Path, config: pytest.Config, cleanup: ExitStack) -> SavedRun | None:
    folder = RunFolder(path)
    cleanup.callback(folder.release)
    folder.claim()
    if not (path / RUN).exists() and not (path / RESULTS).exists():
        return None
    if not options.get(config, "resume"):
        raise RunFolderError(f"{path} holds a run already: add --resume, or choose another folder")
    saved = SavedRun.read(path)
    if saved.info is None:
        raise RunFolderError(f"cannot resume {path}: {saved.problems[0]}")
    return saved
