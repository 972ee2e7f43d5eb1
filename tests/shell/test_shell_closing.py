"""Closing leaves nothing behind, and shells in many threads keep to themselves."""

import gc
import os
import resource
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from shell_rig import Place, local_env, locally, until

from pytest_unixbench import AgentShell

JOBS = """
echo $$ >> pids
sleep 300 & echo $! >> pids
(trap '' HUP TERM INT; sleep 300 & echo $! >> pids)
(setsid nohup sleep 300 &>/dev/null & echo $! >> pids)
"""


def held():
    threads = [thread for thread in threading.enumerate() if thread.name == "AgentShell"]
    return len(os.listdir("/proc/self/fd")), threads


def is_alive(pid):
    return Place(None, None, None).is_alive(pid)


def test_closing_ends_jobs_and_daemons_but_not_a_neighbour(place):
    shell, neighbour = place.open(), place.open()
    spared = neighbour.run("(setsid sleep 300 & echo $!)").output
    for command in (JOBS, "exit", JOBS, "bash --norc", JOBS):
        shell.run(command)
    pids = shell.run("cat pids; cat").output.split()
    assert [place.is_alive(pid) for pid in pids] == [False] + [True] * 11
    shell.close()
    shell.close()
    assert not any(map(place.is_alive, pids))
    assert place.is_alive(spared)


@pytest.mark.parametrize("how", ["close", "drop", "cycle"])
def test_no_process_thread_or_descriptor_is_left(tmp_path, how):
    gc.collect()
    before = held()
    shell = AgentShell(tmp_path, env=local_env(tmp_path), record=tmp_path / "a.cast")
    for command in (JOBS, "exit", JOBS, "(env -i setsid sleep 300 & echo $! >> pids)"):
        shell.run(command)
    shell.run("yes", 0.01)
    if how == "close":
        shell.close()
    else:
        shell.itself = shell if how == "cycle" else None
        del shell
        gc.collect()
        until(lambda: not held()[1])
    assert held() == before
    assert not any(map(is_alive, (tmp_path / "pids").read_text().split()))


@locally
def test_shells_that_have_ended_do_not_pile_up(shell):
    shell.run("true")
    before = held()[0]
    for _ in range(5):
        shell.run("exit")
    shell.run("true")
    until(lambda: held()[0] <= before)


def test_python_takes_its_shells_along_but_a_forked_child_does_not(tmp_path):
    program = f"""
import os, sys
from pytest_unixbench import AgentShell
shell = AgentShell()
shell.run({JOBS + "K=5"!r})
os.fork() or sys.exit()
os.wait()
assert shell.run("echo $K").output == "5\\n"
"""
    subprocess.run([sys.executable, "-c", program], cwd=tmp_path, check=True)
    assert not any(map(is_alive, (tmp_path / "pids").read_text().split()))


def test_closing_from_another_thread_ends_a_wait(shell):
    shell.run("sleep 300", 0)
    with ThreadPoolExecutor() as pool:
        entered = threading.Event()
        shell._supervisor = lambda kind, text, timeout, act: entered.set() or act(timeout)
        waiting = pool.submit(shell.wait)
        entered.wait()
        shell.close()
        assert waiting.result().status == "exited"


@pytest.fixture
def high_descriptors():
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(limits[0], 2048), limits[1]))
    filling = [os.open(os.devnull, os.O_RDONLY) for _ in range(1100)]
    yield
    for descriptor in filling:
        os.close(descriptor)
    resource.setrlimit(resource.RLIMIT_NOFILE, limits)


@pytest.mark.usefixtures("high_descriptors")
def test_many_threads_with_descriptors_above_1024(place):
    def work(number):
        with place.open() as shell:
            shell.run(f"K={number}")
            assert shell.run("cat").waiting
            assert shell.interrupt().exit_code == 130
            descriptors = shell.run("echo $(ls /proc/self/fd)").output
            return descriptors, [shell.run(f"echo $K.{n}").output for n in range(20)]

    with ThreadPoolExecutor(12) as pool:
        for number, (descriptors, outputs) in enumerate(pool.map(work, range(12))):
            assert outputs == [f"{number}.{n}\n" for n in range(20)]
            assert descriptors == "0 1 2 3\n"
