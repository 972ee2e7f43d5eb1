"""Set up and grade a Harbor or Terminal-Bench task, the way that its format does."""

import contextlib
import posixpath
import re
import stat
from dataclasses import replace

from pytest_unixbench._data.challenge import matches
from pytest_unixbench._data.errors import SandboxWrecked
from pytest_unixbench._data.foreign import ContainerTask, Tree
from pytest_unixbench._data.result import Check
from pytest_unixbench._data.snapshot import Entry
from pytest_unixbench._data.text import interpreter
from pytest_unixbench._sandboxes.sandbox import Sandbox
from pytest_unixbench._validation.verifier_output import Evidence, judge_reward, judge_tests

_TESTS, _REWARDS = "/tests", "/logs/verifier"
_OPEN = Entry("directory", mode=0o777)
_SHELL_STATE = re.compile(r"_|PWD|OLDPWD|SHLVL|PS\d|TERM|PROMPT_COMMAND|HIST.*")
_MOST_REWARD_BYTES = 2**16


def prepare(task: ContainerTask, sandbox: Sandbox) -> Tree:
    """Gives what the image has in /tests, which is all that may be there for the verifier."""
    seat = sandbox._seat
    if task.format == "harbor":
        sandbox._put("/logs", dict.fromkeys(("verifier", "agent", "artifacts"), _OPEN))
        sandbox._put(seat.workdir, {name: e for name, e in task.environment.upload.items() if name})
    else:
        sandbox._seat = replace(seat, env=_login_environment(sandbox, seat.user))
    return _read(sandbox, _TESTS)


def verify(task: ContainerTask, sandbox: Sandbox, shipped_tests: Tree, _answer: str) -> list[Check]:
    verifier = task.verifier
    if verifier.apart is None:
        sandbox._remove(_TESTS)
        sandbox._put(_TESTS, shipped_tests)
        return [_run(task, sandbox)]
    from pytest_unixbench._sandboxes.task_containers import open_environment

    artifacts = {
        path: {n: e for n, e in _read(sandbox, path).items() if not (n and matches(n, left_out))}
        for source, left_out in verifier.artifacts.items()
        if (path := posixpath.join(sandbox._seat.workdir, source))
    }
    with open_environment(sandbox._engine, verifier.apart) as apart:
        apart._put(apart._seat.workdir, {n: e for n, e in verifier.apart.upload.items() if n})
        for path, tree in artifacts.items():
            if tree and tree[""].kind == "directory":
                apart._remove(path)  # what the agent deleted must not come back with the image
            apart._put("/", _harmless(path, tree))
        return [_run(task, apart)]


def _run(task: ContainerTask, sandbox: Sandbox) -> Check:
    verifier, seat = task.verifier, sandbox._seat
    path, user = f"{_TESTS}/{verifier.script}", verifier.user or seat.own_user
    if not verifier.in_its_image:
        sandbox._put(_TESTS, verifier.files)
    try:
        script = sandbox.read_bytes(path).decode(errors="replace")
    except OSError:
        return Check(name="verifier", outcome="error", summary=f"its image has no {path}")
    if task.format == "harbor":
        sandbox._remove(_REWARDS)
        sandbox._put(_REWARDS, {"": _OPEN})
        command, env = [*interpreter(script), path], verifier.env
    else:
        command, env = ["bash", path], _login_environment(sandbox, user)
    ran = sandbox.run(
        ["sh", "-c", 'exec "$@" 2>&1', "sh", *command],
        user=user,
        cwd=seat.workdir,
        env=env,
        timeout=verifier.seconds,
    )
    evidence = Evidence(
        script, task.prompt, ran.output, verifier.seconds if ran.timed_out else None
    )
    if task.format != "harbor":
        return judge_tests(evidence)
    for name in ("reward.json", "reward.txt"):
        with contextlib.suppress(OSError):
            written = sandbox.read_bytes(f"{_REWARDS}/{name}")[:_MOST_REWARD_BYTES]
            return judge_reward(evidence, name, written.decode(errors="replace"))
    return judge_reward(evidence, "", "")


def _login_environment(sandbox: Sandbox, user: str) -> dict[str, str]:
    """Terminal-Bench works in login shells, and its images rely on their start-up files."""
    ran = sandbox.run(
        ["bash", "-lic", "printf '\\0'; env -0"], user=user, cwd=sandbox._seat.workdir
    )
    pairs = (item.partition("=") for item in ran.stdout.split("\0")[1:])
    return {name: value for name, _, value in pairs if name and not _SHELL_STATE.fullmatch(name)}


def _read(sandbox: Sandbox, path: str) -> Tree:
    try:
        mode = sandbox._stat(path).mode
        if stat.S_ISREG(mode):
            return {"": Entry("file", sandbox.read_bytes(path), mode=stat.S_IMODE(mode))}
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except OSError as error:
        raise SandboxWrecked(f"{path}: {error.strerror}") from None
    return sandbox._snapshot(path).entries


def _harmless(root: str, tree: Tree) -> Tree:
    """As Harbor carries an artifact over: no special files, setuid bits or links that lead out."""

    def stays_inside(name: str, entry: Entry) -> bool:
        end = posixpath.normpath(posixpath.join(posixpath.dirname(name), entry.target))
        return end.split("/")[0] not in ("", "..")

    return {
        posixpath.join(root, name).strip("/"): replace(entry, mode=entry.mode & 0o755, uid=0, gid=0)
        for name, entry in tree.items()
        if entry.kind in ("file", "directory")
        or (entry.kind == "link" and stays_inside(name, entry))
    }
