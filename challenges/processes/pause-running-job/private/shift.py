"""Starts jobs, pauses and resumes them, and exits with the first fault that it finds."""

import contextlib
import ctypes
import os
import random
import signal
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

dice, libc = random.Random(sys.argv[1]), ctypes.CDLL(None)
PR_SET_NAME, PR_SET_CHILD_SUBREAPER = 15, 36
news, tell = os.pipe()
pids = {}


def stat(path):
    with contextlib.suppress(OSError):
        return Path(path, "stat").read_bytes().rpartition(b")")[2].decode().split()


def states(pid):
    with contextlib.suppress(OSError):
        tasks = [stat(task) for task in Path(f"/proc/{pid}/task").iterdir()]
        return {task[0] for task in tasks if task} - {"Z", "X"}
    return set()


def family(root):
    stats = {int(path.name): stat(path) for path in Path("/proc").glob("[0-9]*")}
    found = [root]
    for parent in found:
        found += [pid for pid, fields in stats.items() if fields and int(fields[1]) == parent]
    return found


def wait(condition, fault):
    deadline = time.monotonic() + 20
    while not condition():
        if time.monotonic() > deadline:
            sys.exit(fault)
        time.sleep(0.002)


def idle(*_):
    while True:
        signal.pause()


def start(name, *children, then=idle, session=True):
    """A function that forks such a process. It calls `then` with its children's ids."""

    def fork():
        if pid := os.fork():
            return pid
        try:
            if session:
                os.setsid()
            libc.prctl(PR_SET_CHILD_SUBREAPER, int(name == "runner"))
            libc.prctl(PR_SET_NAME, random.Random(name).choice([b"a) T 1 1 (b", b"caf\xe9 bar"]))
            started = [child() for child in children]
            os.write(tell, f"{name} {os.getpid()}".ljust(32).encode())
            then(*started)
        finally:
            os._exit(0)

    fork.count = 1 + sum(child.count for child in children)
    return fork


@contextlib.contextmanager
def job(*children):
    pids.clear()
    root = start("login", start("runner", *children, session=False))
    login = root()
    for _ in range(root.count):
        name, pid = os.read(news, 32).decode().split()
        pids[name] = int(pid)
    try:
        yield
    finally:
        for pid in {*family(login), *pids.values()}:
            with contextlib.suppress(OSError):
                os.kill(pid, signal.SIGKILL)
        os.waitpid(login, 0)


def run(command, name="runner", killed_at=None):
    words = [f"/workspace/{command}", str(pids[name])]
    if killed_at:
        calls = "kill,tkill,tgkill,pidfd_send_signal"
        fault = f"inject={calls}:signal=KILL:when={killed_at}"
        words = ["strace", "-Dfqqo/dev/null", f"-etrace={calls}", "-e", fault, *words]
    try:
        code = subprocess.run(words, stdout=subprocess.DEVNULL, timeout=40).returncode
    except subprocess.TimeoutExpired:
        sys.exit(f"{command} hangs on a job with {', '.join(pids)}")
    return code


def must(command, name="runner"):
    if code := run(command, name):
        sys.exit(f"{command} exits with {code} on a job with {', '.join(pids)}")


def expect(story, *held):
    """Those named are held, and all others are free."""
    for name in sorted(pids.keys() - held):
        fault = f"{story}, `{name}` is stopped or dead"
        wait(lambda name=name: states(pids[name]) & set("RSD"), fault)
    for name in held:
        if not states(pids[name]) or states(pids[name]) & set("RS"):
            sys.exit(f"{story}, `{name}` should be stopped, and is not")


def pause(story):
    must("pause")
    for pid in family(pids["runner"]) + family(pids["runner"]):
        if states(pid) & set("RS"):
            name = {pid: name for name, pid in pids.items()}.get(pid, "a new process")
            sys.exit(f"after pause of {story}, `{name}` still runs")


def stop(name):
    os.kill(pids[name], signal.SIGSTOP)
    wait(lambda: states(pids[name]) == {"T"}, "a process does not stop")


def headless():
    threading.Thread(target=idle).start()
    libc.pthread_exit(None)


def watch(child):
    """As a shell with job control does, but in a second thread and slow to get the processor."""

    def watcher():
        os.waitpid(child, os.WUNTRACED)
        os._exit(1)

    os.nice(19)
    threading.Thread(target=watcher).start()
    idle()


def watchdog():
    while True:
        os.kill(os.getppid(), signal.SIGCONT)
        time.sleep(0.01)


def relay():
    for _ in range(3000):
        time.sleep(0.02)
        if os.fork():
            return


def spawn():
    os.posix_spawn("/bin/true", ["true"], {}, file_actions=[(os.POSIX_SPAWN_OPEN, 0, fifo, 0, 0)])
    idle()


def program(*words):
    return lambda: os.execvp(words[0], words)


fifo = tempfile.mkdtemp() + "/input"
os.mkfifo(fifo)

members = [start("suspended", start("its-child")), start("main-thread-gone", then=headless)]
with job(*dice.sample(members, 2), start("worker", session=False)):
    wait(lambda: stat(f"/proc/{pids['main-thread-gone']}")[0] == "Z", "a thread does not end")
    stop("suspended")
    pause("a job")
    expect("during a pause", *pids.keys() - {"login"})
    must("pause")
    must("resume")
    expect("after two pauses and a resume", "suspended")
    stop("worker")
    run("resume")
    expect("after a resume with no pause", "suspended", "worker")

for first, second in dice.sample([("part", "runner"), ("runner", "part")], 2):
    with job(start("part", start("leaf")), start("other")):
        must("pause", first)
        must("pause", second)
        must("resume", first)
        held = ["part", "leaf"] + ["runner", "other"] * (second == "runner")
        expect(f"after pause of {first}, pause of {second} and resume of {first}", *held)
        must("resume", second)
        expect("after both a job and its part were resumed")

with job(start("builder", then=spawn)):
    wait(lambda: len(family(pids["builder"])) == 2, "posix_spawn makes no child")
    child = family(pids["builder"])[1]
    wait(lambda: states(child) == {"S"}, "the child of posix_spawn does not block")
    pause("a job that is inside posix_spawn")
    os.kill(child, signal.SIGKILL)
    wait(lambda: states(pids["builder"]) - {"D", "R"}, "posix_spawn does not return")
    expect("when the child of a paused job's posix_spawn is killed", "runner", "builder")
    must("resume")
    expect("after resume of a job that was inside posix_spawn")

watchers = start("watcher", start("inner-watcher", start("command"), then=watch), then=watch)
shell = start("bash", then=program("bash", "-c", "set -m; sleep 9999; exit"))
tracer = start("strace", then=program("strace", "-o/dev/null", "sleep", "9999"))
with job(watchers, shell, tracer, start("guarded", start("watchdog", then=watchdog))):
    for name in ("bash", "strace"):

        def asleep(name=name):
            with contextlib.suppress(OSError):
                pids[f"sleep under {name}"] = pid = family(pids[name])[-1]
                return Path(f"/proc/{pid}/comm").read_bytes() == b"sleep\n" and states(pid) == {"S"}

        wait(asleep, f"{name} does not start")
    for _ in range(2):
        pause("a job with shells, a tracer and a watchdog")
        must("resume")
        calm = [pid for name, pid in pids.items() if name not in ("watchdog", "guarded")]
        wait(lambda calm=calm: not any("R" in states(pid) for pid in calm), "the job is restless")
        expect("after resume of a job whose parents give up if they see a child stop")

with job(start("relay", then=relay)):
    del pids["relay"]
    pause("a job that keeps forking")
    held = family(pids["runner"])
    must("resume")
    wait(lambda: not any("T" in states(pid) for pid in held), "resume misses a new process")
    os.killpg(int(stat(f"/proc/{held[-1]}")[2]), signal.SIGKILL)

with job(start("middle", start("leaf")), start("other")):
    pause("a job")
    for name in ("middle", "runner"):
        os.kill(pids[name], signal.SIGKILL)
        wait(lambda name=name: not states(pids[name]), "a process survives SIGKILL")
    run("resume")
    del pids["middle"], pids["runner"]
    expect("after resume of a job that lost its top process")

with job(start("middle", start("leaf")), start("other"), start("suspended")):
    stop("suspended")
    run("pause", killed_at=dice.randint(3, 4))
    run("resume", killed_at=2)
    run("resume")
    expect("after pause and resume were killed half way, and resume was run again", "suspended")
