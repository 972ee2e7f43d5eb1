"""Stages families of processes, asks `fallout`, then sends the signal and sees who really ends."""

import contextlib
import ctypes
import fcntl
import os
import random
import re
import resource
import signal
import subprocess
import sys
import termios
import threading
import time
from pathlib import Path

# `name traits (children)`. Traits: leads=T makes a session on terminal T, master=T holds its other
# end, job makes a process group, joins=NAME enters one, front takes the terminal.
# No scene turns on whether an orphaned group's running members get SIGHUP: kernels differ.
SHELL = "window master=a (shell leads=a {} ({}))"
BUSY = "editor job front (helper), build job (compiler), paused job stopped (child stopped)"
SCENES = [
    ("ANY daemon", "daemon session (worker)"),
    ("TERM daemon", "daemon catches=TERM"),
    ("WINCH daemon", "daemon"),
    ("TSTP daemon", "shell session (daemon job)"),
    ("HUP daemon", "daemon ignores=HUP"),
    ("TERM daemon", "daemon blocks=TERM threaded"),
    ("TERM daemon", "daemon threaded blocks=TERM"),
    ("TERM daemon", "daemon threaded headless"),
    ("TERM daemon", "daemon blocks=TERM threaded unblocks=TERM headless"),
    ("KILL done", "daemon (done zombie)"),
    ("TERM daemon", "daemon stopped"),
    ("KILL daemon", "daemon stopped"),
    ("CONT daemon", "daemon ignores=CONT stopped sent=USR2"),
    ("CONT daemon", "daemon blocks=TERM catches=INT stopped sent=TERM sent=INT"),
    ("CONT daemon", "daemon blocks=CONT threaded stopped thread-sent=TERM"),
    ("CONT daemon", "daemon threaded blocks=TERM stopped thread-sent=TERM"),
    ("ANY window", SHELL.format("", BUSY)),
    ("ANY shell", SHELL.format("", BUSY)),
    ("ANY editor", SHELL.format("", BUSY)),
    ("ANY window", SHELL.format("catches=HUP", BUSY)),
    ("ANY window", SHELL.format("stopped", "editor job front ignores=HUP (helper)")),
    ("ANY window", SHELL.format("ignores=HUP stopped sent=TERM", "editor job front")),
    ("ANY window", SHELL.format("", "helper stopped, logger")),
    ("ANY shell", SHELL.format("", "helper stopped, logger")),
    ("ANY window", SHELL.format("", "helper stopped ignores=HUP sent=INT")),
    ("ANY shell", SHELL.format("", "editor job front stopped (helper), logger")),
    ("ANY shell", SHELL.format("", "editor job front (helper detached, daemon session)")),
    ("ANY window", SHELL.format("", "first job front zombie, second joins=first, logger")),
    ("ANY window", SHELL.format("", "editor job front, leak job master=a")),
    ("ANY shell", "shell leads=a master=a (editor job front, build job)"),
    ("ANY window", "window master=a (daemon session opens=a (worker))"),
    ("ANY reader", "window master=a (shell leads=a (editor job front)), reader opens=a"),
    ("ANY window", "window master=a master=b threaded headless (shell leads=a, other leads=b)"),
    ("ANY window", "window master=a (shell leads=a), keeper master=a threaded headless"),
    ("ANY window", SHELL.format("threaded headless", "editor job front threaded headless")),
    ("ANY shell", SHELL.format("", "remote job front master=b (inner leads=b (top job front))")),
    ("ANY shell", SHELL.format("", "remote job master=b (inner leads=b (top job front))")),
    ("ANY shell", SHELL.format("", "one job front master=b (two master=b, inner leads=b)")),
    ("ANY shell", SHELL.format("", "one job stopped master=b blocks=HUP (inner leads=b)")),
    ("ANY shell", "shell session (make job catches=HUP (compiler stopped), build job)"),
    ("ANY make", "shell session (make job (compiler stopped, linker ignores=HUP))"),
    ("ANY make", "shell session (make job (compiler stopped), pager joins=make)"),
    ("ANY make", "shell session (make job (compiler stopped), pager joins=make zombie)"),
    ("ANY make", "shell session (make job (cc stopped), pager joins=make threaded headless)"),
    ("ANY make", "shell session (make job (compiler catches=HUP (linker stopped)))"),
    ("ANY compiler", "shell session (make job (compiler stopped sent=HUP, linker stopped))"),
    ("KILL make", "shell session (make job stopped (compiler))"),
    ("ANY shell", "shell session (make job threaded headless stopped)"),
    ("ANY shell", "shell session (make job ignores=HUP stopped sent=TERM (cc catches=HUP))"),
    ("ANY shell", "shell session (make job stopped (inner job stopped, other job))"),
    ("ANY shell", "shell session (make job stopped catches=HUP (inner job stopped))"),
    ("ANY shell", "shell session (helper stopped, daemon session stopped (worker))"),
    ("ANY sub", "shell session (sub job (make job stopped), pager joins=make)"),
    ("ANY sub", "shell session (sub job (make job stopped, pager joins=make stopped))"),
]
dice, libc = random.Random(sys.argv[1]), ctypes.CDLL(None)
PR_SET_NAME, PR_SET_CHILD_SUBREAPER = 15, 36


def number(name):
    return signal.Signals["SIG" + name]


def parse(words):
    """[(name, [(trait, value)], children)]"""
    family = []
    while words and (word := words.pop(0)) != ")":
        if word == "(":
            family[-1][2].extend(parse(words))
        elif word == "," or not family:
            family.append((words.pop(0) if word == "," else word, [], []))
        else:
            family[-1][1].append(word.partition("=")[::2])
    return family


def idle():
    while True:
        signal.pause()


def become(name, traits, children, pids):
    """Children come after the group and terminal, and before what they are not to inherit."""
    for trait, value in traits:
        if trait in ("session", "leads"):
            os.setsid()
        if trait == "leads":
            fcntl.ioctl(terminals[value][1], termios.TIOCSCTTY, 0)
        elif trait in ("job", "joins"):
            os.setpgid(0, pids.get(value, 0))
        elif trait in ("front", "detached"):
            tty = os.open("/dev/tty", os.O_RDWR)
            signal.signal(signal.SIGTTOU, signal.SIG_IGN)
            os.tcsetpgrp(tty, os.getpgrp()) if trait == "front" else fcntl.ioctl(
                tty, termios.TIOCNOTTY
            )
            os.close(tty)
    spawn(children, pids)
    for terminal, (master, slave) in terminals.items():
        if ("master", terminal) not in traits:
            os.close(master)
        if ("leads", terminal) not in traits and ("opens", terminal) not in traits:
            os.close(slave)
    libc.prctl(PR_SET_NAME, random.choice([name, name, "tmux: server", "(sd-pam)"]).encode())
    for trait, value in traits:
        if trait in ("catches", "ignores"):
            signal.signal(number(value), signal.SIG_IGN if trait == "ignores" else lambda *_: None)
        elif trait in ("blocks", "unblocks"):
            how = signal.SIG_BLOCK if trait == "blocks" else signal.SIG_UNBLOCK
            signal.pthread_sigmask(how, [number(value)])
        elif trait == "threaded":
            threading.Thread(target=idle).start()


def spawn(family, pids):
    for name, traits, children in family:
        hear, tell = os.pipe()
        if os.fork() == 0:
            pids[name] = os.getpid()
            random.seed(sys.argv[1] + name)
            become(name, traits, children, pids)
            os.write(tell, " ".join(f"{name} {pid}" for name, pid in pids.items()).encode())
            if ("zombie", "") in traits:
                os._exit(0)
            if ("headless", "") in traits:
                libc.pthread_exit(None)
            idle()
        os.close(tell)
        words = os.read(hear, 4096).decode().split()
        os.close(hear)
        pids.update(zip(words[::2], map(int, words[1::2]), strict=True))


def everyone(family):
    for name, traits, children in family:
        yield name, traits
        yield from everyone(children)


def settled(pids):
    """Each thread's state, pending signals and switches, once nothing moves any more."""
    last = None
    while True:
        now = {name: [] for name in pids}
        for name, pid in pids.items():
            for status in sorted(Path(f"/proc/{pid}/task").glob("*/status")):
                with contextlib.suppress(OSError):
                    now[name].append(
                        re.findall(r"(?:State|Pnd|switches):\t(\w+)", status.read_text())
                    )
        if now == last and all(task[0] in "STZ" for tasks in now.values() for task in tasks):
            return now
        last = now
        time.sleep(0.001)


def alive(states):
    return {name for name, tasks in states.items() if any(task[0] != "Z" for task in tasks)}


def play(order, scene):
    family, pids = parse(re.findall(r"[(),]|[^ (),]+", scene)), {}
    terminals.update((name, os.openpty()) for name in dice.sample("ab", 2))
    spawn(family, pids)
    for ends in terminals.values():
        for end in ends:
            os.close(end)
    try:
        for name, traits in everyone(family):
            for trait, value in traits:
                if trait in ("stopped", "sent", "thread-sent"):
                    settled(pids)
                    if trait == "thread-sent":
                        libc.tgkill(pids[name], pids[name], int(number(value)))
                    else:
                        os.kill(pids[name], number(value or "STOP"))
        sent, target = order.replace("ANY", dice.choice(["TERM", "KILL", "USR1", "INT"])).split()
        story = f"for {sent} to `{target}` among [{scene}], fallout"
        before = settled(pids)
        command = ["/workspace/fallout", sent, str(pids[target])]
        ran = subprocess.run(command, stdout=subprocess.PIPE, text=True, timeout=60)
        if settled(pids) != before:
            sys.exit(f"{story} disturbs the processes")
        os.kill(pids[target], number(sent))
        ended = sorted(alive(before) - alive(settled(pids)))
        names = {str(pid): name for name, pid in pids.items()}
        named = sorted({names.get(word, word) for word in ran.stdout.split()})
        if named != ended:
            sys.exit(f"{story} names {named!s:.150}, and those that really end are {ended}")
    finally:
        for pid in pids.values():
            os.kill(pid, signal.SIGKILL)
        settled(pids)
        with contextlib.suppress(ChildProcessError):
            while os.waitpid(-1, os.WNOHANG)[0]:
                pass


# Outside every session that is staged, so orphans fare as they would under init.
libc.prctl(PR_SET_CHILD_SUBREAPER, 1)
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
signal.pthread_sigmask(signal.SIG_SETMASK, [])
for usual in ("HUP", "INT", "TERM", "USR1", "USR2", "TSTP"):
    signal.signal(number(usual), signal.SIG_DFL)
terminals = {}
for order, scene in SCENES:
    play(order, scene)
