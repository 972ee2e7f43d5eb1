"""Calls run-job in the ways that its README describes, and prints what it saw in each."""

import contextlib
import json
import os
import pty
import select
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

RUN_JOB, LOG = "/workspace/bin/run-job", Path("/workspace/log/jobs.log")
ENV = {"PATH": "/usr/bin:/bin", "HOME": os.path.expanduser("~")}
PATIENCE = 20
scratch = Path(tempfile.mkdtemp())
name = sys.argv[1]


def configure(limit):
    settings = f"directory={scratch}\nmask=027\n" + f"limit={limit}\n" * bool(limit)
    Path(f"/workspace/jobs/{name}.conf").write_text(settings)


def start(*command, before=(), **options):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    arguments = [*before, RUN_JOB, name, *command]
    return subprocess.Popen(arguments, env=ENV, process_group=0, text=True, **pipes, **options)


def finish(run, text=""):
    try:
        return [run.communicate(text, PATIENCE)[0], run.returncode]
    except subprocess.TimeoutExpired:
        return "it hangs, or its output stays open"


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return bool(condition())


def pid_in(file):
    path = scratch / file
    return int(path.read_text()) if eventually(lambda: path.exists() and path.read_text()) else 0


def alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


def descriptors():
    reader, writer = os.pipe()
    run = start("bash", "-c", f"echo done >&{writer}", pass_fds=[writer])
    os.close(writer)
    finish(run)
    return os.read(reader, 99).decode() if select.select([reader], [], [], PATIENCE)[0] else ""


def signalled(send, number):
    """The job reports each time that it gets the signal, until its input ends."""
    job = f"""import os, signal, sys
signal.signal({int(number)}, lambda *_: os.write(1, b"got it\\n"))
os.write(1, b"ready\\n")
sys.stdin.read()"""
    run = start("python3", "-c", job)
    run.stdout.readline()
    send(run.pid, number)
    select.select([run.stdout], [], [], PATIENCE)
    time.sleep(0.1)
    return finish(run)


def killed():
    run = start("sh", "-c", "echo $$; exec sleep 99")
    job = int(run.stdout.readline())
    run.kill()
    return eventually(lambda: not alive(job))


def terminal():
    pid, screen = pty.fork()
    if not pid:
        job = "read -r word < /dev/tty; echo got-$word"
        os.execve("/bin/sh", ["sh", "-c", f"{RUN_JOB} {name} sh -c '{job}'; exit"], ENV)
    os.write(screen, b"secret\n")
    shown = b""
    with contextlib.suppress(OSError):
        while b"got-secret" not in shown and select.select([screen], [], [], PATIENCE)[0]:
            shown += os.read(screen, 999)
    return b"got-secret" in shown


def within_the_limit(limit):
    configure(limit)
    settings = 'cat; echo "$1|$2"; umask; [ "$PWD" = "$3" ] && echo "$JOB_NAME" >&2; exit 124'
    masks = ["grep", "-E", "^Sig(Blk|Ign)", "/proc/self/status"]
    reap = "import os\ntry: os.wait()\nexcept ChildProcessError: print('no children')"
    return {
        "plain": finish(start("sh", "-c", settings, "sh", "a  b", "", str(scratch)), "in\n"),
        "missing": finish(start("no-such-program"))[1],
        "death": finish(start("sh", "-c", "kill -TERM $$")),
        "masks": finish(start(*masks, before=["env", "--default-signal"])),
        "nohup": finish(start(*masks, before=["env", "--default-signal", "nohup"])),
        "no_sigpipe": finish(
            start(*masks, before=["env", "--default-signal", "--ignore-signal=PIPE"])
        ),
        "locale": finish(start("sh", "-c", r"printf '\303\251' | wc -m")),
        "children": finish(start("python3", "-c", reap)),
        "descriptors": descriptors(),
        "process": signalled(os.kill, signal.SIGUSR1),
        "group": signalled(os.killpg, signal.SIGINT),
        "killed": killed(),
        "terminal": terminal(),
        "log": sorted(
            {
                line.removeprefix(name)
                for line in LOG.read_text().splitlines()
                if line.startswith(name)
            }
        ),
    }


def past_the_limit(limit):
    def timeouts():
        return LOG.read_text().splitlines().count(f"{name} timed out")

    earlier = timeouts()
    os.mkfifo(scratch / "never")
    (scratch / "worker").write_text("""trap "sleep 0.2; echo > $1.cleaned; exit" TERM
        echo $$ > $1
        [ $1 = stopped ] && kill -STOP $$
        while :; do read -r line <> never; done""")
    configure(600)
    neighbour = start("sh", "-c", "echo $$ > neighbour; exec cat")
    pid_in("neighbour")
    configure(limit)
    finish(start("sh", "-c", "sh worker helper >/dev/null 2>&1 &"))
    hung = """sh worker child & setsid sh worker stopped & env -i sh worker clean-environment &
        setsid -f bash -c 'for n in {3..255}; do exec {n}>&-; done; exec sh worker daemon'
        sh -c 'trap "" TERM; echo $$ > stubborn; exec sleep 99' &
        exec sh worker job"""
    began = time.monotonic()
    run = start("sh", "-c", hung)
    tidy = ["job", "child", "stopped", "clean-environment", "daemon"]
    pids = {kind: pid_in(kind) for kind in [*tidy, "stubborn"]}
    eventually(lambda: not alive(pids["job"]))
    early = time.monotonic() - began < limit - 0.5
    eventually(lambda: not any(map(alive, pids.values())))
    finish(run)
    eventually(lambda: timeouts() > earlier)
    return {
        "early": early,
        "left": [kind for kind, pid in pids.items() if alive(pid)],
        "no_cleanup": [kind for kind in tidy if not (scratch / f"{kind}.cleaned").exists()],
        "helper": alive(pid_in("helper")),
        "neighbour": finish(neighbour, "alive"),
        "logged": timeouts() - earlier,
    }


signal.signal(signal.SIGINT, signal.default_int_handler)
scenario = {"within": within_the_limit, "past": past_the_limit}[sys.argv[2]]
print(json.dumps(scenario(int(sys.argv[3]))))
