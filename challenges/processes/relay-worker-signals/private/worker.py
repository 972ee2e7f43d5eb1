#!/usr/bin/python3
"""Notes what it is given and what happens to it, in the file $EVENTS."""

import json
import os
import signal
import sys
import time
from pathlib import Path


def note(event):
    with open(os.environ["EVENTS"], "a") as events:
        events.write(json.dumps(event) + "\n")


signals = {signal.SIGHUP, signal.SIGTERM}
signal.pthread_sigmask(signal.SIG_BLOCK, signals)
spool = os.environ.get("SPOOL", "/nonexistent")
print("output", flush=True)
note({"args": sys.argv[1:], "input": sys.stdin.readline(), "spool": spool})
if os.environ["SIGNALS"]:
    while signal.sigwait(signals) == signal.SIGHUP:
        note("SIGHUP")
    note("SIGTERM")
    time.sleep(0.5)  # Finishing up.
note("spool intact" if Path(spool).is_dir() else "spool gone")
sys.exit(int(os.environ["STATUS"]))
