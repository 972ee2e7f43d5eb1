"""Starts the wrapper, sends it each of $SIGNALS in turn, and prints what came of it."""

import contextlib
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

log = Path("events").absolute()
log.touch()


def events():
    return [json.loads(line) for line in log.read_text().split("\n")[:-1]]


def wait_until(condition):
    deadline = time.monotonic() + 20
    while wrapper.poll() is None and not condition() and time.monotonic() < deadline:
        time.sleep(0.02)


with open("output", "w") as output:
    wrapper = subprocess.Popen(
        ["/workspace/run-worker.sh", *sys.argv[1:]],
        cwd="/workspace",
        env=os.environ | {"WORKER": str(log.with_name("worker.py")), "EVENTS": str(log)},
        stdin=subprocess.PIPE,
        stdout=output,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
with contextlib.suppress(BrokenPipeError):
    os.write(wrapper.stdin.fileno(), b"job 1\n")
wrapper.stdin.close()
wait_until(events)
for name in os.environ["SIGNALS"].split():
    time.sleep(0.2)  # Signals that come close together may merge.
    seen = len(events())
    wrapper.send_signal(signal.Signals[name])
    wait_until(lambda seen=seen: len(events()) > seen)
wait_until(lambda: False)

start, *rest = events() or [{}]
left = "spool" in start and Path(start["spool"]).exists()
result = {"events": rest, "status": wrapper.poll(), "left": left}
print(json.dumps(start | result | {"output": Path("output").read_text()}))
with contextlib.suppress(ProcessLookupError):
    os.killpg(wrapper.pid, signal.SIGKILL)
