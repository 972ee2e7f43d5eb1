"""`unixbench new` and `unixbench try`."""

import sys
from pathlib import Path

import pexpect
import pytest

QUESTION = {
    "setup.sh": 'echo "$UNIXBENCH_SEED" > seed',
    "validate.py": "def test_it(answer, seed):\n    assert answer == str(seed), 'not the seed'\n",
}


@pytest.mark.slow
def test_a_new_challenge_passes_the_audit(project, bubblewrap):
    assert "challenges/misc/my: task" in project.unixbench("new", "my: task").stdout
    ran = project.pytest("--audit", "--attempts=2", "--sandbox=bubblewrap")
    assert ran.returncode == 0, ran.stdout
    again = project.unixbench("new", "misc/my: task")
    assert (again.returncode, "exists already" in again.stdout) == (2, True)


@pytest.mark.parametrize(
    ("options", "code", "output"),
    [
        (["--prompt"], 0, "Write 42 to out.txt.\n"),
        (["--seed=5", "-c", "cat seed"], 0, "5\n\nPASSED\n"),
        (["-c", "cat seed", "--answer=1"], 1, "not the seed"),
        (["-c", "ls; exit 3", "--no-grade"], 0, "[exit code 3]\n"),
        ([], 2, "use --command or --script"),
    ],
)
def test_try_without_a_terminal(project, bubblewrap, options, code, output):
    ran = project.unixbench(
        "try", project.challenge(files=QUESTION), "--sandbox=bubblewrap", *options
    )
    assert ran.returncode == code
    assert output in ran.stdout
    assert ("FAILED" in ran.stdout) == (code == 1)


def test_try_opens_a_shell_and_grades_on_exit(project, bubblewrap):
    folder = project.challenge(files=QUESTION | {"endup/seed": "3\n", "endup/out.txt": "42\n"})
    options = ["try", str(folder), "--sandbox=bubblewrap", "--seed=3"]
    with pexpect.spawn(
        str(Path(sys.executable).with_name("unixbench")), options, timeout=60
    ) as person:
        person.expect_exact("root@sandbox")
        person.sendline("echo 42 > out.txt; exit")
        person.expect_exact("Your answer: ")
        person.sendline("3")
        assert person.read().split() == [b"3", b"PASSED"]
