"""Interrupts at the worst moments, which chance would seldom find."""

import os
import shlex
import signal
import subprocess
import sys

import pytest
from shell_rig import PATIENCE, locally, until

from pytest_unixbench._shell.processes import find_process
from pytest_unixbench._shell.script import ABORT, Level, Script
from pytest_unixbench._shell.stream import Scanner

MARKER = b"\x1b]ABCDEF"
TAKES_THE_TERMINAL = """
import os, signal, time
signal.signal(signal.SIGTTOU, signal.SIG_IGN)
while not os.path.exists("go"):
    time.sleep(0.01)
os.tcsetpgrp(0, os.getpgrp())
open("taken", "w").close()
time.sleep(300)
"""


@pytest.mark.parametrize("body", [b"S", b"E7 0 himBs 0 //work", b"P7 130 himBs"])
def test_a_marker_cut_at_any_byte_is_dropped_and_the_next_is_found(body):
    whole = MARKER + body
    for cut in range(3, len(whole) + 1):
        data = b"before" + whole[:cut] + b"\r\njob\r\n" + MARKER + b"P7 130 i\0after"
        for split in range(len(data)):
            text, markers = [], []
            scanner = Scanner(MARKER, text.append, lambda body, to=markers: not to.append(body))
            scanner.feed(data[:split])
            scanner.feed(data[split:])
            assert (b"".join(text), markers) == (b"before\r\njob\r\nafter", [b"P7 130 i"])


def test_a_loop_of_array_assignments_is_interrupted_without_losing_the_shell(shell):
    shell.run("K=kept")
    for _ in range(12):
        shell.run(f"while :; do a=({'word ' * 50}); done", 0)
        assert shell.interrupt().status == "done"
    assert shell.run("echo $K", PATIENCE).output == "kept\n"


def test_our_own_loop_has_no_array_assignment_for_a_ctrl_c_to_land_in():
    assert b"=(" not in Script().start(Level(pid=1), first=True)


@locally
def test_the_abort_signal_alone_ends_the_opening_of_a_pipe(shell):
    pid = int(shell.run("K=kept; mkfifo pipe; echo $$").output)
    shell.run("echo > pipe; K=lost", 0)
    until(lambda: find_process(pid)[0].state == "S")
    os.kill(pid, signal.Signals[ABORT])
    assert shell.wait(PATIENCE).exit_code == 130
    assert shell.run("echo $K", PATIENCE).output == "kept\n"


@pytest.mark.parametrize("place", ["bubblewrap"], indirect=True)  # a split pid is another process
@pytest.mark.parametrize(
    ("opening", "state"),
    [
        ("true", "IFS=0123456789"),
        ("sh", "IFS=0123456789"),
        ("true", "enable -n kill"),
        ("sh", "kill() { :; }"),
    ],
)
def test_a_busy_shell_interrupts_itself_whatever_its_state(shell, opening, state):
    shell.run(opening)
    shell.run(f"K=kept; {state}")
    shell.run("while :; do :; done", 0)
    assert not shell.interrupt().restarted
    assert shell.run("echo $K", PATIENCE).output == "kept\n"


@locally
def test_the_shell_wins_back_a_terminal_that_a_job_takes_after_an_interrupt(shell, tmp_path):
    shell.run(f"K=kept; {shlex.join([sys.executable, '-c', TAKES_THE_TERMINAL])} &")
    (folder,) = tmp_path.iterdir()
    shell.run("sleep 300", 0)
    shell.interrupt()
    (folder / "go").touch()
    until((folder / "taken").exists)
    assert shell.run("echo $K", PATIENCE).output == "kept\n"


@pytest.mark.parametrize("eaten", [0, 1])
def test_the_prompt_of_sh_runs_nothing_of_a_frame_whose_first_byte_was_read(eaten):
    frame = Script().frame("echo one; echo two", Level(pid=1, bash=False))
    ran = subprocess.run(["sh"], input=frame[eaten:], capture_output=True, check=False)
    assert (ran.returncode, ran.stdout, ran.stderr) == (0, b"", b"")
