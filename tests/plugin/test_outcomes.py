"""How verdicts reach the terminal, JUnit, pytest-html and the exit code."""

import html
import json
import os
import re
import secrets
import sys
from xml.etree import ElementTree

import pexpect
import pyte
import pytest
from loopback_model import bash, fault, reply
from projects import WRITE_42

WORKERS = ["-n0", pytest.param("-n2", marks=pytest.mark.slow)]
WRONG = WRITE_42 | {"solution.sh": "echo 41 > out.txt"}
HOSTILE = r"<img src=x onerror=alert(1)>\033[2J\033]0;title\007\000]]>"


def junit(path):
    """The kind of each test's ending, by name."""
    cases = ElementTree.parse(path).iter("testcase")
    return {case.get("name"): [part.tag for part in case] for case in cases}


def html_rows(path):
    """Each row of pytest-html's table, as the markup that the page will insert."""
    data = json.loads(html.unescape(re.search('data-jsonblob="(.*?)"', path.read_text())[1]))
    return [row for rows in data["tests"].values() for row in rows]


@pytest.fixture
def oracle(bubblewrap):
    return ("--agent=oracle", f"--sandbox={bubblewrap}")


@pytest.mark.parametrize("workers", WORKERS)
def test_failures_and_errors_are_told_apart_and_stay_text(project, oracle, workers):
    project.challenge("right")
    project.challenge("wrong", WRONG)
    project.challenge("no-setup", WRITE_42 | {"setup.sh": "exit 3"})
    project.challenge("no-check", WRITE_42 | {"validate.py": "import absent\ndef test_it(): ..."})
    hostile = {
        "solution.sh": f"printf '{HOSTILE}' > out.txt",
        "validate.py": "def test_it(after):\n"
        "    print((after / 'out.txt').read_text())\n"
        "    assert False, (after / 'out.txt').read_text()",
    }
    project.challenge("<b>\x1b[2J" + os.fsdecode(b"\xff"), WRITE_42 | hostile)
    project.write({"test_unit.py": "def test_unit(): assert True"})
    reports = ("--junitxml=junit.xml", "--html=out.html", "-o", "junit_logging=no")
    run = project.pytest(*oracle, workers, *reports, "-vv", env={"CI": "true"})

    assert run.returncode == 1, run.stdout
    assert " 2 failed, 2 passed, 2 errors in " in run.stdout
    assert run.stdout.count("+41") == 1
    assert not re.search("[\0\a\x1b]", run.stdout)
    assert junit(project.path / "junit.xml") == {
        "right[oracle-1]": [],
        "wrong[oracle-1]": ["failure"],
        "no-setup[oracle-1]": ["error"],
        "no-check[oracle-1]": ["error"],
        "<b>\\x1b[2J\ufffd[oracle-1]": ["failure"],
        "test_unit": [],
    }
    rows = html_rows(project.path / "out.html")
    assert sorted(row["result"] for row in rows) == sorted(["Error", "Failed", "Passed"] * 2)
    markup = "".join(row["log"] + "".join(row["resultsTableRow"]) for row in rows)
    assert "&lt;img" in markup
    assert not re.search("<img|<b>", markup)
    assert (project.run_folder / "report.html").as_uri() in (project.path / "out.html").read_text()


@pytest.mark.slow
def test_exitfirst_then_last_failed(project, oracle):
    for name, files in {"a": WRITE_42, "b": WRONG, "c": WRITE_42}.items():
        project.challenge(name, files)
    first = project.pytest(*oracle, "-x", "--run-dir=first", "--min-score=0.1")
    assert first.returncode == 1, first.stdout
    assert "not met: some attempts are unscored" in first.stdout
    assert [key[0] for key in project.results("first")] == ["a", "b"]

    project.challenge("b", WRITE_42)
    second = project.pytest(*oracle, "--lf", "--run-dir=second", "--html=mine/page.html")
    assert second.returncode == 0, second.stdout
    assert [key[0] for key in project.results("second")] == ["b"]
    ours = (project.path / "second/report.html").read_text()
    assert (project.path / "mine/page.html").read_text()[:2000] == ours[:2000]


@pytest.mark.parametrize(
    ("least", "extra", "code", "words"),
    [
        ("50%", {}, 0, "--min-score of 50.0% is met"),
        pytest.param("0.51", {}, 1, "not met: oracle is below it", marks=pytest.mark.slow),
        pytest.param(
            *("0.5", {"test_unit.py": "def test(): 1 / 0"}, 1, "not met: other tests failed"),
            marks=pytest.mark.slow,
        ),
    ],
)
def test_min_score_and_plain_progress(project, oracle, least, extra, code, words):
    project.challenge("a")
    project.challenge("b", WRONG)
    project.write(extra)
    run = project.pytest(*oracle, "--min-score", least)
    assert run.returncode == code, run.stdout
    assert words in run.stdout
    assert not re.search("[\r\x1b]", run.stdout)
    if not extra:
        assert re.search(r"\npassed a\[oracle-1]  \[1/2, score 100%, \w+ left]\n", run.stdout)
        assert "\nfailed b[oracle-1]  [2/2, score 50%]\n" in run.stdout


@pytest.mark.slow
def test_a_refused_key_stops_every_worker_with_one_message(project, bubblewrap, model_server):
    project.challenge()
    model_server.play(fault(401, "Who are you?"))
    flags = ("--model=m", f"--api-base={model_server.url}", f"--sandbox={bubblewrap}")
    run = project.pytest(*flags, "--attempts=30", "-n2", "--min-score=0")
    assert run.returncode == 2, run.stdout
    assert run.stdout.count("Who are you?") == 1
    assert len(model_server.requests) <= 2
    assert "Unscored: 30." in run.stdout


@pytest.mark.slow
@pytest.mark.parametrize("flags", ["-n0", "-n8", "-v", "-q"])
def test_progress_on_a_terminal(project, bubblewrap, model_server, flags):
    project.challenge("a")
    project.challenge("b", {"endup/out.txt": "43\n"})
    model_server.play_each(bash("echo 42 > out.txt", cost=0.25), reply("Done.", cost=0))
    command = ["-m", "pytest", "-p", "no:hypothesispytest", "--model=m", "--tb=no", flags]
    command += [f"--api-base={model_server.url}", f"--sandbox={bubblewrap}"]
    env = {k: v for k, v in os.environ.items() if not k.startswith(("PYTEST_", "COLUMNS"))}
    with pexpect.spawn(sys.executable, command, 300, cwd=project.path, env=env) as child:
        written = child.read()
    screen = pyte.Screen(80, 60)
    pyte.ByteStream(screen).feed(written)
    lines = [line.rstrip() for line in screen.display]
    shown = "\n".join(lines)

    assert re.search(r"\nm +50.0% .* \$0.50\n", shown), shown
    if flags == "-q":
        assert lines[0].startswith(".F ")
    elif flags == "-v":
        assert "challenges/misc/b/challenge.yaml::b[m-1] FAILED [2/2, score 50%, $0.50]" in lines
    else:
        assert {"passed a[m-1]", "failed b[m-1]"} <= set(lines), shown
        assert re.search(rb"\[1/2, score \d+%, \$0\.\d\d, \w+ left]", written)
        assert not re.search(r"\[\d/2", shown)  # the status line leaves nothing behind


@pytest.mark.slow
def test_an_image_is_built_once_for_all_workers(project, docker):
    from docker import from_env

    recipe = f"ARG BASE\nFROM $BASE\nRUN echo {secrets.token_hex(8)} > /built\n"
    project.write({"Dockerfile": recipe, "packages.txt": ""}, "dockerfiles/once")
    project.challenge(files={"challenge.yaml": "image: once", "validate.sh": "test -s /built"})
    run = project.pytest("--agent=noop", f"--sandbox={docker}", "--attempts=4", "-n4")
    assert run.returncode == 0, run.stdout
    digest = json.loads((project.run_folder / "run.json").read_text())["images"]["once"]
    from_env().images.remove(f"unixbench-once:{digest}")
    assert run.stdout.count("first use only") == run.stdout.count("Step 3/3") == 1
