"""One contestant of shell.py. It reads a test's name a line, and answers with the measurement."""

import asyncio
import atexit
import os
import pty
import signal
import statistics
import sys
import termios
import time

FLOOD = "yes $(printf %099d 0) | head -c 50000000; echo end''2"
GIVE_UP_SECONDS = 30


def bare():
    """The floor: write a line to bash, and read until its prompt. Output is kept, not cleaned."""
    pid, master = pty.fork()
    if not pid:
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
        modes = termios.tcgetattr(0)
        modes[3] &= ~termios.ECHO
        termios.tcsetattr(0, termios.TCSANOW, modes)
        arguments = ["bash", "--norc", "--noediting", "+o", "history", "-i"]
        os.execvpe("bash", arguments, os.environ | {"PS1": "<READY>"})

    def read():
        output = bytearray()
        while not output.endswith(b"<READY>"):
            output += os.read(master, 65536)
        return output[-100:].decode()

    def run(command):
        os.write(master, command.encode() + b"\n")
        return read()

    read()
    return run


def agent(engine):
    from pytest_unixbench import AgentShell

    sandbox = None
    if engine:
        from pytest_unixbench import open_sandbox

        sandbox = open_sandbox(engine)
        atexit.register(sandbox.close)
    shell = AgentShell(sandbox=sandbox)
    return lambda command, timeout=None: shell.round_trip(command, timeout)[1]


def replwrap(quick):
    from pexpect import replwrap

    shell = replwrap.bash()
    if quick:
        shell.child.delaybeforesend = None
    return lambda command: shell.run_command(command, timeout=None)


def rex(quick):
    from swerex.runtime.abstract import BashAction, CreateBashSessionRequest
    from swerex.runtime.local import LocalRuntime

    runtime, finish = LocalRuntime(), asyncio.new_event_loop().run_until_complete
    finish(runtime.create_session(CreateBashSessionRequest()))
    if quick:
        runtime.sessions["default"].shell.delaybeforesend = None
    return lambda command: finish(runtime.run_in_session(BashAction(command=command))).output


def timed(run, command, expected):
    began = time.perf_counter()
    output = run(command)
    seconds = time.perf_counter() - began
    assert expected in output[-100:], output[-100:]
    return seconds


def trip(run):
    times = []
    while len(times) < 500 and sum(times) < 0.5:
        times.append(timed(run, "echo hi''2", "hi2"))
    return statistics.median(times)


def flood(run):
    def give_up(*_):
        print("inf", flush=True)
        os._exit(0)

    signal.signal(signal.SIGALRM, give_up)
    signal.alarm(GIVE_UP_SECONDS)
    seconds = timed(run, FLOOD, "end2")
    signal.alarm(0)
    return seconds


def yes(run, seconds):
    """This process's peak memory, in MB."""
    assert run("yes", float(seconds)).startswith("y\n")
    with open("/proc/self/status") as status:
        return next(int(line.split()[1]) for line in status if "VmHWM" in line) * 1024 / 1e6


def main(kind):
    if kind.startswith("agent"):
        run = agent(kind.partition(":")[2])
    elif kind == "bare":
        run = bare()
    else:
        run = (rex if kind.startswith("rex") else replwrap)(kind.endswith("quick"))
    run("true")
    for line in sys.stdin:
        test, *arguments = line.split()
        print({"trip": trip, "flood": flood, "yes": yes}[test](run, *arguments), flush=True)


if __name__ == "__main__":
    main(sys.argv[1])
