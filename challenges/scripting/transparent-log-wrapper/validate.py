from pathlib import Path

from pytest_unixbench.kit import Dice, plant

# A function of private/cases.sh, what it must print, and what it means if it does not.
CASES = [
    (
        "streams",
        "{status} <{word}  b><><*><--help> oops earlier 1 1",
        "loses arguments, output, status or log",
    ),
    ("bytes", "same", "does not pass on and log binary data whole by the time it returns"),
    ("unread_input", "job one two", "does not leave standard input to the job"),
    ("prompt", "yes", "holds back output until the line or the job ends"),
    ("order", "same", "reorders the output of a job that is run with 2>&1"),
    ("death", "-15 -9 143", "does not show its caller whether the job exited or was killed"),
    *(
        (f"signalled {name}", "5 tidied tidied", f"does not let the job handle SIG{name}")
        for name in ("TERM", "INT", "HUP", "USR1")
    ),
    ("signalled TERM -", "5 tidied tidied", "loses the job's end when its group is signalled"),
    ("reader_leaves", "y 141", "does not let the job die of SIGPIPE when its reader leaves"),
    ("full_output", "failed", "reports success though the job's output met a full disk"),
    ("bad_log", "50000 0 50000 0", "lets a log that cannot be written harm the job"),
    ("environment", "PATH=/usr/bin:/bin app.mode=1", "changes the job's environment"),
    ("descriptors", "in", "does not give the job the caller's other file descriptors"),
    ("ignored_signals", "survived", "undoes nohup"),
    ("launching", "127 126 ran", "does not start commands as a shell or env would"),
    ("daemon", "started later", "waits for a job's background child, or loses its output"),
    ("early_close", "ready 0", "keeps the reader waiting after the job has closed its output"),
]


def test_logrun_changes_nothing(sandbox, seed):
    dice = Dice(seed)
    status, word = dice.randint(2, 120), dice.word()
    cases = (Path(__file__).parent / "private/cases.sh").read_text()
    folder = plant(sandbox, {"cases.sh": cases}, user="dev")
    for case, expected, fault in CASES:
        expected = expected.format(status=status, word=word)
        ran = sandbox.run(
            f"""cd "$(mktemp -d)"
            timeout -k 1 40 env --default-signal bash -c '. {folder}/cases.sh; {case}' > .observed
            head -c 1000 .observed""",
            user="dev",
            env={"RUN": "/workspace/logrun log", "STATUS": str(status), "WORD": word},
            timeout=60,
        )
        found = " ".join(ran.stdout.splitlines())
        assert found == expected, f"logrun {fault}: the caller saw {found!r:.200}, not {expected!r}"
