"""Show that faults change no verdict: the same attempts, once in peace and once under fire.

    python benchmarks/fault_injection.py [--attempts 1000]

It needs bubblewrap, and signals only its own descendants. docs/runs.md has the method and a result.
"""

import argparse
import ctypes
import json
import os
import random
import re
import signal
import sys
import tempfile
import time
import zlib
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

from loopback_model import LoopbackModel, Response, bash, fault, reply, step_of
from projects import Project

from pytest_unixbench._shell.processes import all_processes, kill

CHALLENGES, CALLS_EACH, ATTEMPTS_PER_KILL, MOST_ROUNDS = 20, 3, 25, 60
VALIDATORS = [
    {"endup/out.txt": "42\n", "challenge.yaml": "compare: {ignore: [seed.txt]}"},
    {"validate.py": "def test_it(after):\n    assert (after / 'out.txt').read_text() == '42\\n'"},
    {"validate.sh": '[ "$(cat out.txt)" = 42 ]'},
]
FAULTS = {  # each one's share of all calls, and its response
    "429": (0.015, fault(429, headers={"Retry-After": "1"})),
    "500": (0.015, fault(500)),
    "error inside a 200": (0.01, Response({"error": {"code": 502, "message": "upstream"}})),
    "dropped connection": (0.01, Response(None)),
    "cut-off body": (0.01, Response(b'{"choices": [{"mess')),
    "no credit": (0.001, fault(402)),
}
KILLS = ["worker", "sandbox"] * 3 + ["Ctrl-C", "SIGTERM", "SIGKILL controller", "SIGKILL all"]
_PR_SET_CHILD_SUBREAPER = 36


def solves(challenge, seed):
    return zlib.crc32(f"{challenge} {seed}".encode()) % 5 < 3


class Model:
    """Reads the instance's seed, and then answers rightly or wrongly by that alone."""

    def __init__(self, chance=None):
        self.chance, self.faults, self.paid = chance, Counter(), []
        self.scored, self.asked_again = set(), []

    def __call__(self, request):
        draw = self.chance.random() if self.chance else 1
        for name, (share, response) in FAULTS.items():
            if (draw := draw - share) < 0:
                self.faults[name] += 1
                return response
        self.paid.append(step := step_of(request))
        if step == 0:
            return bash("cat seed.txt")
        text = json.dumps(request["messages"])
        challenge, seed = re.search(r"task-\d+", text)[0], re.search(r"seed=(\d+)", text)
        if seed is None:  # the command went wrong, and so will the verdict
            return reply("I give up.")
        if (challenge, int(seed[1])) in self.scored:
            self.asked_again.append(challenge)
        answer = 42 if solves(challenge, seed[1]) else 41
        return bash(f"echo {answer} > out.txt") if step == 1 else reply("Done.")


def descendants(pid):
    living = [process for process in all_processes() if process.state != "Z"]
    family, parents = [], {pid}
    while children := [process for process in living if process.parent in parents]:
        family += children
        parents = {process.pid for process in children}
    return family


def strike(kind, controller, chance):
    """False if there is no such target at this moment."""
    family = descendants(controller)
    workers = [p.pid for p in family if p.parent == controller]
    launchers = {p.pid for p in family if p.name == "bwrap"}
    sandboxes = [p.pid for p in family if p.parent in launchers]
    pids, number = {
        "worker": (chance.sample(workers, min(len(workers), 1)), signal.SIGKILL),
        "sandbox": (chance.sample(sandboxes, min(len(sandboxes), 1)), signal.SIGKILL),
        "Ctrl-C": ([controller, *workers], signal.SIGINT),
        "SIGTERM": ([controller], signal.SIGTERM),
        "SIGKILL controller": ([controller], signal.SIGKILL),
        "SIGKILL all": ([controller, *workers, *sandboxes], signal.SIGKILL),
    }[kind]
    return sum(kill(pid, number) for pid in pids) > 0


class Experiment:
    def __init__(self, folder, arguments):
        self.project, self.arguments = Project(folder), arguments
        self.deadline = time.monotonic() + arguments.minutes * 60
        for index in range(CHALLENGES):
            files = {
                "prompt.md": f"task-{index}",
                "setup.sh": 'echo "seed=$UNIXBENCH_SEED" > seed.txt',
            }
            self.project.challenge(f"task-{index}", files | VALIDATORS[index % len(VALIDATORS)])

    def lines(self, run):
        path = self.project.path / run / "results.jsonl"
        lines = path.read_text().splitlines() if path.exists() else []
        return [json.loads(line) for line in lines if line.endswith("}")]

    def verdicts(self, run):
        last = {(r["challenge"], r["seed"]): r for r in self.lines(run)}
        kept = ("outcome", "stop", "reason", "steps")
        return {key: [r[k] for k in kept] for key, r in last.items() if r["outcome"] != "error"}

    def complete(self, run, model, kills=()):
        """Resume until all is scored. `kills` are (paid calls so far, kind), in order."""
        kills, struck, began = list(kills), Counter(), time.monotonic()
        for rounds in range(1, MOST_ROUNDS + 1):
            self._round(run, model, kills, struck)
            model.scored = set(self.verdicts(run))
            print(f"{run}, round {rounds}: {len(model.scored)} scored", file=sys.stderr)
            if len(model.scored) == self.arguments.attempts:
                return rounds, struck, time.monotonic() - began
        sys.exit(f"{run} was not complete after {MOST_ROUNDS} rounds")

    def _round(self, run, model, kills, struck):
        arguments = self.arguments
        with LoopbackModel() as server, (self.project.path / f"{run}.log").open("a") as log:
            server.respond = model  # on a new port each round
            process = self.project.start_pytest(
                *("challenges", "--model=m", f"--api-base={server.url}", "--max-retries=1"),
                *("--sandbox=bubblewrap", f"--attempts={arguments.attempts // CHALLENGES}"),
                *(f"--run-dir={run}", "--resume", f"-n{arguments.workers}", "--tb=no"),
                stdout=log,
                start_new_session=True,
            )
            while process.poll() is None:
                if time.monotonic() > self.deadline:
                    sys.exit(f"not done within {arguments.minutes} minutes")
                due = kills and len(model.paid) >= kills[0][0]
                if due and strike(kills[0][1], process.pid, model.chance):
                    struck[kills.pop(0)[1]] += 1
                time.sleep(0.1)


def left_running(seconds=30):
    deadline = time.monotonic() + seconds
    while (left := descendants(os.getpid())) and time.monotonic() < deadline:
        time.sleep(0.2)
    return left


def listed(counts):
    return f"{counts.total()} ({', '.join(f'{n} {name}' for name, n in counts.most_common())})"


def measure(experiment, arguments):
    chance, count = random.Random(arguments.seed), arguments.attempts // ATTEMPTS_PER_KILL
    kinds = [KILLS[index % len(KILLS)] for index in range(count)]
    chance.shuffle(kinds)
    moments = sorted(chance.sample(range(1, arguments.attempts * CALLS_EACH), count))
    calm, stormy = Model(), Model(chance)
    calm_rounds, _, calm_seconds = experiment.complete("calm", calm)
    rounds, struck, seconds = experiment.complete(
        "stormy", stormy, zip(moments, kinds, strict=True)
    )

    expected, found = experiment.verdicts("calm"), experiment.verdicts("stormy")
    lines = experiment.lines("stormy")
    errors = Counter(line["stop"] for line in lines if line["outcome"] == "error")
    must_be_zero = {
        "resumes without faults": calm_rounds - 1,
        "fault-free verdicts that are wrong": sum(
            (verdict[0] == "passed") != solves(*key) for key, verdict in expected.items()
        ),
        "verdicts that differ": sum(found[key] != expected[key] for key in expected),
        "attempts scored twice": len(lines) - errors.total() - len(found),
        "calls for attempts already scored": len(stormy.asked_again),
        "processes left running": len(left_running()),
    }
    twice = len(stormy.paid) - len(calm.paid)
    figures = {
        "attempts": listed(Counter(verdict[0] for verdict in expected.values())),
        "provider faults": listed(stormy.faults),
        "kills": listed(struck),
        "errors, later run again": listed(errors),
        "resumes": rounds - 1,
        "calls paid twice": f"{twice} on {len(calm.paid)} ({twice / len(calm.paid):.1%})",
        "seconds": f"{calm_seconds:.0f} without faults, {seconds:.0f} with",
    }
    for name, value in (figures | must_be_zero).items():
        print(f"{name:36}{value}")
    return not any(must_be_zero.values())


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--attempts", type=int, default=1000)
    parser.add_argument("--workers", type=int, default=4)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--minutes", type=float, default=60, help="give up after this long")
    parser.add_argument("--keep", type=Path, help="a new folder to keep the runs and logs in")
    arguments = parser.parse_args()
    if arguments.attempts % CHALLENGES or not 0 < arguments.attempts <= 10_000:
        parser.error(f"--attempts must be a multiple of {CHALLENGES}, up to 10,000")
    if arguments.keep and arguments.keep.exists():
        parser.error(f"{arguments.keep} exists")
    ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)  # orphans stay our descendants
    with tempfile.TemporaryDirectory() as folder:
        try:
            return 0 if measure(Experiment(arguments.keep or folder, arguments), arguments) else 1
        finally:
            for process in descendants(os.getpid()):
                kill(process.pid, signal.SIGKILL)


if __name__ == "__main__":
    sys.exit(main())
