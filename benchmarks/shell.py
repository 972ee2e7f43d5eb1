"""AgentShell's speed, in turn with a bare pty, pexpect's replwrap and SWE-ReX; and its memory.

python benchmarks/shell.py [--swe-rex VENV/bin/python] [--sandbox NAME] [--rounds N] [--yes SECONDS]
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

CONTESTANT = Path(__file__).with_name("shell_contestant.py")
TARGETS = {"trip": 10, "flood": 1.5}


class Contestant:
    """A process of its own, so that no contestant pays for another's threads or memory."""

    def __init__(self, python, kind, home):
        self._process = subprocess.Popen(
            [python, CONTESTANT, kind],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            cwd=home,
            # A sandbox's images are found through the real HOME.
            env=os.environ | ({} if ":" in kind else {"HOME": home}),
        )
        self.times = {"trip": [], "flood": []}

    def ask(self, request):
        print(request, file=self._process.stdin, flush=True)
        return float(self._process.stdout.readline())

    def close(self):
        self._process.communicate()


def cell(contestant, bare, test, unit, scale):
    """The median time, and the median of each round's ratio to the bare pty."""
    times = contestant.times[test]
    if float("inf") in times:
        return "unfinished | "
    ratio = statistics.median(a / b for a, b in zip(times, bare.times[test], strict=True))
    return f"{statistics.median(times) * scale:.3g} {unit} | {ratio:,.1f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--swe-rex", metavar="PYTHON", help="a Python that has swe-rex installed")
    parser.add_argument("--sandbox", action="append", default=[], help="also measure in this one")
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--yes", type=float, default=60, help="seconds of `yes`, for memory")
    parser.add_argument("--only-ours", action="store_true", help="leave replwrap out")
    options = parser.parse_args()
    kinds = {"Bare pty": "bare", "AgentShell": "agent"}
    kinds |= {f"AgentShell in {name}": f"agent:{name}" for name in options.sandbox}
    if not options.only_ours:
        kinds |= {"replwrap": "replwrap", "replwrap, no send delay": "replwrap-quick"}
    if options.swe_rex:
        kinds |= {"SWE-ReX": "rex", "SWE-ReX, no send delay": "rex-quick"}
    with tempfile.TemporaryDirectory() as home:
        field = {
            name: Contestant(options.swe_rex if "rex" in kind else sys.executable, kind, home)
            for name, kind in kinds.items()
        }
        for test in TARGETS:
            for _ in range(options.rounds):
                for contestant in field.values():
                    times = contestant.times[test]
                    times.append(float("inf") if float("inf") in times else contestant.ask(test))
        print("| | Round trip | Ratio | 50 MB | Ratio |\n|---|--:|--:|--:|--:|")
        for name, contestant in field.items():
            trip = cell(contestant, field["Bare pty"], "trip", "ms", 1000)
            print(f"| {name} | {trip} | {cell(contestant, field['Bare pty'], 'flood', 's', 1)} |")
            contestant.close()
        print(f"\nTargets for AgentShell's ratios: {TARGETS['trip']} and {TARGETS['flood']}.")
        if options.yes:
            fresh = Contestant(sys.executable, "agent", home)
            peak = fresh.ask(f"yes {options.yes}")
            fresh.close()
            print(f"Peak memory after {options.yes:g} s of `yes`: {peak:.0f} MB (target: 100).")


if __name__ == "__main__":
    main()
