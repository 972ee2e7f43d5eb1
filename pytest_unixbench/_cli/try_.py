"""`unixbench try CHALLENGE`: work on a challenge yourself."""

import argparse
import contextlib
import os
import secrets
import select
import sys
import termios
import threading
import tty
from dataclasses import dataclass, replace
from pathlib import Path

from pytest_unixbench._agents.scripted import Script
from pytest_unixbench._agents.task import Task
from pytest_unixbench._attempt import Attempt
from pytest_unixbench._data.challenge import Challenge
from pytest_unixbench._data.errors import UsageError
from pytest_unixbench._data.result import Result
from pytest_unixbench._data.run import Settings
from pytest_unixbench._data.snapshot import WORKSPACE
from pytest_unixbench._data.text import printable
from pytest_unixbench._data.transcript import Action, Event
from pytest_unixbench._formats.folder import read_challenge
from pytest_unixbench._formats.text_file import read_text
from pytest_unixbench._reports.terminal import failure_text
from pytest_unixbench._sandboxes.engine import Engine
from pytest_unixbench._sandboxes.engines import find_engine
from pytest_unixbench._sandboxes.images import find_image
from pytest_unixbench._sandboxes.sandbox import Sandbox
from pytest_unixbench._shell.terminal import TerminalRequest
from pytest_unixbench._validation.instance import set_up

_NO_HURRY = 10**6
_EXIT_CODES = {"passed": 0, "failed": 1, "error": 2}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="CHALLENGE", type=Path, help="its folder")
    parser.add_argument("--seed", type=int, default=0, help="which instance (default 0)")
    parser.add_argument("--sandbox", default="auto", metavar="NAME", help="as for pytest")
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument("--prompt", action="store_true", help="only print the prompt")
    instead.add_argument("-c", "--command", help="run this instead of opening a shell")
    instead.add_argument("--script", metavar="FILE", help="the same from a file; - for stdin")
    parser.add_argument("--answer", help="the last message (default: what was printed)")
    parser.add_argument("--no-grade", action="store_true", help="only look around")
    parser.epilog = "Each use starts a new sandbox. Exits with 0 if passed, 1 if failed."


def run(arguments: argparse.Namespace) -> int:
    challenge = read_challenge(arguments.folder.resolve())
    if arguments.prompt:
        print(printable(challenge.prompt))
        return 0
    script = _script(arguments)
    if script is None and not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise UsageError("there is no terminal to open a shell on; use --command or --script")
    engine = find_engine(arguments.sandbox)
    image = find_image(challenge.metadata.image, challenge.folder)
    engine.prepare(image, lambda text: print(text, file=sys.stderr))
    if arguments.no_grade:
        challenge = replace(challenge, endup=None, validate_py=None, validate_sh=None)
    result = _try(challenge, engine, script, arguments)
    if arguments.no_grade:
        return 0
    print(f"\n{result.outcome.upper()}")
    if result.outcome != "passed":
        print(failure_text(result))
    return _EXIT_CODES[result.outcome]


def _script(arguments: argparse.Namespace) -> str | None:
    if arguments.script is None:
        return None if arguments.command is None else str(arguments.command)
    return sys.stdin.read() if arguments.script == "-" else read_text(Path(arguments.script))


def _try(
    challenge: Challenge, engine: Engine, script: str | None, arguments: argparse.Namespace
) -> Result:
    settings = Settings(agent="try", max_time=_NO_HURRY if script is None else None)
    attempt = Attempt(challenge, "try", 1, arguments.seed, settings, on_event=_show)
    with attempt.open_sandbox(engine) as sandbox, attempt.open_shell(sandbox) as shell:
        instance = set_up(challenge, arguments.seed, sandbox)
        person = _Person(challenge, sandbox, script, arguments.answer)
        return attempt.run(instance, shell, person, None)


def _show(event: Event) -> None:
    if isinstance(event, Action):
        print(printable(event.output), end="")
        if event.exit_code:
            print(f"[exit code {event.exit_code}]", file=sys.stderr)


@dataclass
class _Person:
    challenge: Challenge
    sandbox: Sandbox
    script: str | None
    answer: str | None

    def run(self, task: Task) -> str:
        if self.script is not None:
            printed = Script(self.script).run(task)
            return printed if self.answer is None else self.answer
        print(f"{printable(task.prompt)}\n\nLeave the shell with `exit` when you are done.\n")
        task.shell.run(":")  # from here on, a wrecked sandbox is the person's doing
        _hand_over_terminal(self.sandbox, self.challenge.metadata.user)
        validators = f"{self.challenge.validate_py}{self.challenge.validate_sh}"
        if self.answer is None and "answer" in validators.lower():
            with contextlib.suppress(EOFError):
                return input("Your answer: ")
        return self.answer or ""


def _hand_over_terminal(sandbox: Sandbox, user: str) -> None:
    ended = threading.Event()
    columns, rows = os.get_terminal_size()
    command = ["bash", "-c", f"stty sane rows {rows} cols {columns}; exec bash -i"]

    def show(data: bytes) -> None:
        if not ended.is_set():
            sys.stdout.buffer.write(data)
            sys.stdout.buffer.flush()

    tag = secrets.token_hex(8)
    env = {"TERM": "xterm-256color", "UNIXBENCH_SHELL": tag}
    saved = termios.tcgetattr(sys.stdin)
    sys.stdout.flush()
    tty.setraw(sys.stdin, termios.TCSANOW)
    try:
        request = TerminalRequest(command, WORKSPACE, env, user, tag, show, lambda _: ended.set())
        terminal = sandbox.open_terminal(request)  # left open, so that its jobs live on
        while not ended.is_set():
            if select.select([sys.stdin], [], [], 0.05)[0]:
                if not (typed := os.read(sys.stdin.fileno(), 4096)):
                    break
                terminal.write(typed)
    finally:
        termios.tcsetattr(sys.stdin, termios.TCSADRAIN, saved)
