"""A challenge, set up for one seed in one sandbox."""

import json
import re
import secrets
import shlex
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import cast

from pytest_unixbench._data import extras
from pytest_unixbench._data.account import Account
from pytest_unixbench._data.challenge import Challenge
from pytest_unixbench._data.errors import ChallengeError, SandboxWrecked
from pytest_unixbench._data.foreign import ContainerTask, Foreign, StudioTask
from pytest_unixbench._data.result import Check
from pytest_unixbench._data.snapshot import WORKSPACE, Entry, Snapshot
from pytest_unixbench._data.text import interpreter, shorten
from pytest_unixbench._sandboxes.sandbox import Completed, Sandbox

_MAX_FACTS = 16 << 20


@dataclass(frozen=True)
class Instance:
    challenge: Challenge
    seed: int
    sandbox: Sandbox
    before: Snapshot
    facts: str = "{}"
    """What set-up left for the validators, as JSON."""
    own_checks: Callable[[str], list[Check]] | None = None
    """How a task of another format is graded, given the answer."""
    account: Account | None = None


def set_up(challenge: Challenge, seed: int, sandbox: Sandbox) -> Instance:
    if isinstance(challenge, Foreign):
        return _set_up_foreign(challenge, seed, sandbox)
    script, facts = challenge.setup, "{}"
    script_adds_user = _adds_user(script or "", challenge.metadata.user)
    if script_adds_user and challenge.metadata.visual:
        raise ChallengeError("the desktop's user is made before the set-up, which must not add it")
    try:
        sandbox._put(WORKSPACE, challenge.startup)
        if not script_adds_user:
            _hand_over(challenge, sandbox)
        account = _open_account(challenge, seed, sandbox)
        _start_desktop(challenge, sandbox)
        if script is not None:
            facts = _run_setup(challenge, script, seed, sandbox)
        if script_adds_user:
            _hand_over(challenge, sandbox)
        sandbox._seal(watch_tools=inspects_sandbox(challenge))
        if account:
            account.hand_over()
        before = work_of(challenge, sandbox, account)
        return Instance(challenge, seed, sandbox, before, facts, account=account)
    except SandboxWrecked as error:
        raise ChallengeError(f"set-up of {challenge.name} broke: {error}") from None


def _set_up_foreign(task: Foreign, seed: int, sandbox: Sandbox) -> Instance:
    from pytest_unixbench._validation import verifier
    from pytest_unixbench._validation.studio.procedures import Procedures

    try:
        account = _open_account(task, seed, sandbox)
        if isinstance(task, StudioTask):
            procedures = Procedures(task, sandbox, account)
            sandbox._closing.callback(procedures.clean_up)
            if account:  # however the attempt ends, no process of the agent's undoes the clean-up
                sandbox._closing.callback(account.shut)
            _start_desktop(task, sandbox)
            procedures.reset()
            if task.metadata.visual:
                extras.load("desktop", "session").settle(sandbox, task.metadata)
            own_checks: Callable[[str], list[Check]] = procedures.evaluate
        else:
            assert isinstance(task, ContainerTask)
            own_checks = partial(verifier.verify, task, sandbox, verifier.prepare(task, sandbox))
        sandbox._seal(watch_tools=False)
        if account:
            account.hand_over()
        before = work_of(task, sandbox, account)
        return Instance(task, seed, sandbox, before, own_checks=own_checks, account=account)
    except SandboxWrecked as error:
        raise ChallengeError(f"set-up of {task.name} broke: {error}") from None


def _start_desktop(challenge: Challenge, sandbox: Sandbox) -> None:
    if challenge.metadata.visual:
        extras.load("desktop", "session").start(sandbox, challenge.metadata)


def _open_account(challenge: Challenge, seed: int, sandbox: Sandbox) -> Account | None:
    if not challenge.metadata.google:
        return None
    task = challenge if isinstance(challenge, StudioTask) else None
    if task and task.is_live:
        return cast(Account, extras.load("google", "live").LiveAccount(sandbox))
    practice = extras.load("google", "account").PracticeAccount
    return cast(Account, practice(sandbox, seed, task.calendar if task else ""))


def work_of(challenge: Challenge, sandbox: Sandbox, account: Account | None) -> Snapshot:
    """Nothing, for a task with its own image: its working directory may be of any size, or `/`."""
    files = Snapshot({}) if isinstance(challenge, ContainerTask) else sandbox._snapshot()
    return replace(files, account=account.read()) if account else files


def _run_setup(challenge: Challenge, script: str, seed: int, sandbox: Sandbox) -> str:
    name = challenge.setup_name
    with hidden_script(challenge, name, script, sandbox) as command:
        env = {"UNIXBENCH_SEED": str(seed), "UNIXBENCH_FACTS": facts_file(command)}
        _require(sandbox.run(command, env=env, timeout=challenge.metadata.script_time), name)
        try:
            facts = sandbox.read_text(facts_file(command))
            if len(facts) > _MAX_FACTS:
                raise ValueError(f"they are past the limit of {_MAX_FACTS >> 20} MB")
            json.loads(facts)
        except (OSError, ValueError, RecursionError) as error:
            raise ChallengeError(f"the facts of {name} cannot be read as JSON: {error}") from None
    return facts


def facts_file(command: list[str]) -> str:
    """Beside the script that `hidden_script` gave this command for."""
    return f"{command[-1].rpartition('/')[0]}/facts.json"


def inspects_sandbox(challenge: Challenge) -> bool:
    return bool(re.search(r"\bsandbox\b", challenge.validate_py or ""))


@contextmanager
def hidden_script(
    challenge: Challenge, name: str, text: str, sandbox: Sandbox, facts: str = "{}"
) -> Iterator[list[str]]:
    """Put a script and `private/` where only root can read them, and erase them afterwards."""
    folder = f"/run/{secrets.token_hex(8)}"
    entries = {"": Entry("directory", mode=0o700), name: Entry("file", text.encode())}
    entries |= {f"private/{path}": entry for path, entry in challenge.private.items()}
    entries["facts.json"] = Entry("file", facts.encode())
    if "pytest_unixbench" in text:
        entries |= _kit()
    sandbox._put(folder, entries)
    yield [*(["python3", "-B"] if name.endswith(".py") else interpreter(text)), f"{folder}/{name}"]
    sandbox._wipe(folder)


@cache
def _kit() -> dict[str, Entry]:
    files = Path(__file__).parents[1].glob("kit/*.py")
    return {f"pytest_unixbench/kit/{f.name}": Entry("file", f.read_bytes()) for f in files}


def _adds_user(script: str, user: str) -> bool:
    """By name, or through a variable that is given the name."""
    script, name = script.replace("\\\n", " "), re.escape(user)
    adds = r"\b(useradd|adduser)\b[^\n;&|#]*"
    in_a_variable = re.search(rf"""(\bfor \w+ in\b[^\n;]*|=\([^)]*|=["']?)\b{name}\b""", script)
    by_name = re.search(rf"{adds}\b{name}\b", script)
    return bool(by_name or (in_a_variable and re.search(rf"{adds}\$", script)))


def _hand_over(challenge: Challenge, sandbox: Sandbox) -> None:
    """Make the challenge's user if need be, and give it the working directory and `startup/`."""
    user = shlex.quote(challenge.metadata.user)
    if user != "root":
        script = f"""set -e; id {user} >/dev/null 2>&1 || useradd -m -s /bin/bash {user}
        while IFS= read -rd '' path; do [[ -e $path || -L $path ]] && printf '%s\\0' "$path"; done |
        xargs -0 chown -h --from=root {user}: --"""
        paths = "".join(f"{path}\0" for path in [".", *challenge.startup])
        ran = sandbox.run(script, input=paths.encode(errors="surrogateescape"))
        _require(ran, f"making the user {user}")


def _require(ran: Completed, what: str) -> None:
    if ran.exit_code:
        how = "ran past script_time" if ran.timed_out else f"exited with {ran.exit_code}"
        raise ChallengeError(f"{what} {how}: {shorten(ran.output.strip(), 4000)}")
