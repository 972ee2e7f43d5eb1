# The wrapper still ends in exec, so nothing stands between the caller and the job.
cat > bin/watch-job <<'PYTHON'
#!/usr/bin/env python3
import contextlib
import os
import signal
import sys
import time
from pathlib import Path

os.closerange(3, 65536)
name, job, limit, mark = sys.argv[1], int(sys.argv[2]), float(sys.argv[3]), sys.argv[4]


def parent(pid):
    """None once the process has ended."""
    with contextlib.suppress(OSError):
        state, ppid = Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2].split()[:2]
        return None if state == "Z" else int(ppid)


def marked(pid):
    with contextlib.suppress(OSError):
        return mark.encode() in Path(f"/proc/{pid}/environ").read_bytes()


def family(known):
    parents = {int(pid): parent(pid) for pid in os.listdir("/proc") if pid.isdigit()}
    found = {pid for pid in parents if parents[pid] and (pid in known or marked(pid))}
    while more := {pid for pid in parents if parents[pid] in found} - found:
        found |= more
    return found


def send(pids, number):
    for pid in sorted(pids):
        with contextlib.suppress(OSError):
            os.kill(pid, number)


deadline = time.monotonic() + limit
while time.monotonic() < deadline:
    time.sleep(0.05)
    if parent(job) is None:
        sys.exit()
with open("/workspace/log/jobs.log", "a") as log:
    print(name, "timed out", file=log)
pids = family({job})
send(pids, signal.SIGTERM)
send(pids, signal.SIGCONT)
time.sleep(2)
while pids := family(pids):
    send(pids, signal.SIGKILL)
PYTHON
chmod +x bin/watch-job

sed -i 's/^directory=. /&limit= /; $d' bin/run-job
cat >> bin/run-job <<'SHELL'
if [ -n "$limit" ]; then
    # Inherited by this run's processes, even those that detach themselves.
    mark=JOB_RUN_$$_${SRANDOM}_
    setsid "$home/bin/watch-job" "$name" $$ "$limit" "$mark" </dev/null &>/dev/null &
    export "$mark=1"
fi
exec "$@"
SHELL
