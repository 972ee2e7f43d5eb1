"""The `unixbench` command: everything that is not a test run."""

import argparse
import keyword
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from pytest_unixbench._cli import kube
from pytest_unixbench._data.errors import UnixbenchError
from pytest_unixbench._data.text import printable

# Each is a module here with `add_arguments(parser)` and `run(arguments) -> exit code`.
COMMANDS = {
    "init": "write the bundled challenges to DIR/challenges",
    "doctor": "show what works on this machine, and how to mend what does not",
    "new": "write a small challenge to start from",
    "try": "open a shell in a challenge, or run a command there, and grade it",
    "generate": "have models write new challenges, and admit only the sound ones",
    "report": "build a report or a leaderboard from saved runs",
    "compare": "say whether two models or runs differ beyond noise",
    "merge": "join the shards of a run",
    "regrade": "replay a run's commands under today's validators",
    "export": "write challenges as tasks for another harness",
    "push": "put the challenges' images in a registry, for Kubernetes",
    "google": "log in to a Google account of your own, for --google-account=live",
    "clean": "remove what dead runs left behind",
}
_USE_A_CLUSTER = ("doctor", "try", "regrade", "push", "clean")


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    parser = argparse.ArgumentParser(
        prog="unixbench", epilog="To evaluate a model: pytest --model=NAME challenges/"
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if name in argv[:1]:  # importing only this one keeps --help quick
            module = import_module(f"{__name__}.{name}{'_' * keyword.iskeyword(name)}")
            module.add_arguments(command)
            if name in _USE_A_CLUSTER:
                kube.add_arguments(command)
            command.set_defaults(run=module.run)
    arguments = parser.parse_args(argv)
    kube.apply(arguments)
    try:
        return int(arguments.run(arguments))
    except BrokenPipeError:  # as in `unixbench report RUN --csv - | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (UnixbenchError, OSError) as error:
        print(f"unixbench: {printable(str(error))}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
