"""For `setup.py`: files, commands, users and services."""

import json
import os
import pwd
import shutil
import socket
import subprocess
import sys
import tempfile
import textwrap
import time
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import Any

_facts: dict[str, Any] = {}


def write(
    path: str | Path,
    content: str | bytes = "",
    *,
    mode: int | None = None,
    owner: str | None = None,
    mtime: float | datetime | None = None,
) -> Path:
    """Makes missing folders. Text that starts with a newline loses it, and its indentation."""
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(as_bytes(content))
    if owner:
        user, _, group = owner.partition(":")
        shutil.chown(path, user, group or pwd.getpwnam(user).pw_gid)
    if mode is not None:
        path.chmod(mode)
    if mtime is not None:
        seconds = mtime.timestamp() if isinstance(mtime, datetime) else mtime
        os.utime(path, (seconds, seconds))
    return path


def as_bytes(content: str | bytes) -> bytes:
    if isinstance(content, bytes):
        return content
    text = textwrap.dedent(content[1:]) if content.startswith("\n") else content
    return text.encode(errors="surrogateescape")


def private(name: str, **values: object) -> str:
    """The text of a file in `private/`, with each `@NAME@` replaced by the value of that name."""
    text = (Path(sys.argv[0]).parent / "private" / name).read_text()
    for key, value in values.items():
        text = text.replace(f"@{key}@", str(value))
    return text


def remember(**facts: Any) -> None:
    """Keep JSON values for the validators, where the agent cannot see them."""
    _facts.update(facts)
    Path(os.environ["UNIXBENCH_FACTS"]).write_text(json.dumps(_facts))


def sh(command: str, *, user: str | None = None, input: str | bytes = b"") -> str:
    """Run bash with `-e -o pipefail`, and give what it printed. A failure ends the set-up."""
    # Files, since a daemon would keep a pipe open.
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        code = subprocess.run(
            ["bash", "-e", "-o", "pipefail", "-c", as_bytes(command)],
            input=input.encode() if isinstance(input, str) else input,
            stdout=output,
            stderr=errors,
            **_identity(user),
        ).returncode
        output.seek(0)
        errors.seek(0)
        printed = output.read().decode(errors="surrogateescape")
        if code:
            raise RuntimeError(f"{command!r} exited with {code}: {printed}{errors.read()!r}")
    return printed.removesuffix("\n")


def add_user(name: str, *groups: str) -> None:
    """With a home and bash. The user and the groups may exist already."""
    sh(f"id {name} >/dev/null 2>&1 || useradd -m -s /bin/bash {name}")
    for group in groups:
        sh(f"groupadd -f {group}; usermod -aG {group} {name}")


def serve(
    command: str,
    *,
    user: str | None = None,
    cwd: str | Path | None = None,
    log: str | Path = os.devnull,
    port: int | None = None,
) -> int:
    """Start a command in a session of its own, wait for its `port`, and give its process id."""
    with open(log, "ab") as output:
        process = subprocess.Popen(
            ["bash", "-c", as_bytes(command)],
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            cwd=cwd,
            start_new_session=True,
            **_identity(user),
        )
    if port is not None:
        wait_for(lambda: _listens(port), f"port {port} of {command!r}")
    return process.pid


def wait_for(
    condition: Callable[[], object], what: str = "a condition", seconds: float = 60
) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {seconds:g} s for {what}")
        time.sleep(0.02)


def _listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def _identity(user: str | None) -> dict[str, Any]:
    # A process shows its environment to the agent, so the seed stays out of it.
    env = {name: value for name, value in os.environ.items() if not name.startswith("UNIXBENCH_")}
    if user is None:
        return {"env": env}
    entry = pwd.getpwnam(user)
    return {
        "env": env | {"HOME": entry.pw_dir, "USER": user, "LOGNAME": user},
        "user": entry.pw_uid,
        "group": entry.pw_gid,
        "extra_groups": os.getgrouplist(user, entry.pw_gid),
    }
