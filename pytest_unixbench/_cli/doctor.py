"""`unixbench doctor`."""

import argparse
import shutil
from collections.abc import Callable
from functools import partial

from pytest_unixbench._data import extras
from pytest_unixbench._data.errors import UnixbenchError, Unsupported
from pytest_unixbench._data.text import printable
from pytest_unixbench._models import local
from pytest_unixbench._models.server import OPENROUTER, Server
from pytest_unixbench._sandboxes.engines import ENGINES, LOCAL, engines_to_look_at, find_engine
from pytest_unixbench._sandboxes.images import BASE, find_image
from pytest_unixbench._sandboxes.sandbox import Sandbox
from pytest_unixbench._shell.shell import AgentShell


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--api-base", metavar="URL", help="also check that this server answers")
    parser.add_argument("--sandbox", choices=ENGINES, help="check only this one")
    parser.epilog = "Exits with 0 if some sandbox works. It builds nothing and calls no model."


def run(arguments: argparse.Namespace) -> int:
    names = engines_to_look_at(arguments.sandbox)
    working = [name for name in names if _report(name, partial(_engine, name))]
    if names == list(LOCAL):
        print(f"{'-':4}{'kubernetes':13}not checked without --sandbox=kubernetes")
    _report("OpenRouter", _openrouter)
    _report("local model", _local_model)
    _report("local shell", _local_shell)
    for extra in extras.CHALLENGES_OF:
        _report(extra, partial(_extra, extra))
    served = not arguments.api_base or _report("server", partial(_server, arguments.api_base))
    if working and (arguments.sandbox or working[0] not in LOCAL):
        print(f"\nTry: pytest --agent=oracle --sandbox={working[0]} challenges/")
    elif working:
        print(f"\nRuns will use {working[0]}. Try: pytest --agent=oracle challenges/")
    else:
        print("\nNo sandbox works, so no challenge can run. Mend a sandbox named above.")
    return 0 if working and served else 1


def _report(name: str, check: Callable[[], str]) -> bool:
    try:
        works, words = True, check()
    except UnixbenchError as error:
        works, words = False, str(error)
    print(f"{'ok' if works else 'no':4}{name:13}{printable(words)}", flush=True)
    return works


def _engine(name: str) -> str:
    engine, image = find_engine(name), find_image(BASE)
    facts = [f"version {engine.version}"]
    if engine.has(image):
        with Sandbox(engine, image) as sandbox, AgentShell(sandbox=sandbox) as shell:
            shell.run("true", timeout=30)
        facts.append("a sandbox started")
    else:
        facts.append("the first run builds its image")
    if unenforced := engine.unenforced():
        facts.append(f"cannot enforce {', '.join(unenforced)} (see docs/isolation.md)")
    return "; ".join(facts)


def _openrouter() -> str:
    Server(OPENROUTER).key()
    return "OPENROUTER_API_KEY is set (not tried)"


def _local_model() -> str:
    local.check_installed()
    return f"--model=local serves {local.DEFAULT_REPOSITORY}"


def _local_shell() -> str:
    with AgentShell() as shell:
        version = shell.run("echo $BASH_VERSION", timeout=30).output.strip()
    return f"bash {version} at {shutil.which('bash')}, for AgentShell outside a sandbox"


def _extra(name: str) -> str:
    challenges = f"{extras.CHALLENGES_OF[name]} challenges"
    if not extras.has(name):
        raise Unsupported(f"{challenges} are left out. To get them: {extras.how_to_get(name)}")
    return f"{challenges} are run"


def _server(url: str) -> str:
    Server(url).models_without_tools()
    return f"{url} answers"
