"""The desktop, and each action on it, against a real X server."""

import io
import sys
from pathlib import Path
from types import SimpleNamespace

import pexpect
import pytest
from desktop_rig import SCREEN_ONLY, TERMINAL_BUTTON
from PIL import Image
from projects import ONLY_IN_A_SANDBOX

from conftest import ready
from pytest_unixbench._agents.command import CommandAgent

pytestmark = pytest.mark.long

MORE_THAN_SPARE_KEYS = "Éé ß ±¦ “ñ” 日本語のテキスト入力を試しています 😀."

# The terminal reports the mouse, and `cat` keeps that and the keys as they come.
RECORDS = SCREEN_ONLY | {
    "challenge.yaml": "visual: true\nresolution: 800x600\nuser: dev\n",
    "setup.sh": r"""setpriv --reuid dev --regid dev --init-groups \
    xterm -u8 -T ready -geometry 60x20+0+0 \
    -e sh -c 'printf "\033[?1000h\033[?1006h"; stty raw -echo; cat > /tmp/seen' &>/dev/null &
gui await ready
""",
}


def agent(run):
    return SimpleNamespace(run=lambda task: run(task) or "")


def test_each_action_reaches_the_program(project, desktop):
    def act(task):
        for action, arrives in [
            (("type", "a é€ '$(x)' --help\n"), "a é€ '$(x)' --help\r"),
            (("type", MORE_THAN_SPARE_KEYS), MORE_THAN_SPARE_KEYS),
            (("press", "€", "É"), "€É"),
            (("press", "ctrl+A", "Up", "shift+Tab", "B"), "\x01\x1b[A\x1b[ZB"),
            (("click", 100, 100), "\x1b[<0;11;5M\x1b[<0;11;5m"),
            (("click", 100, 100, "right", "double"), "\x1b[<2;11;5M\x1b[<2;11;5m" * 2),
            (("drag", 100, 100, 300, 200), "\x1b[<0;11;5M\x1b[<0;34;10m"),
            (("scroll", 100, 100, "down", 2), "\x1b[<65;11;5M" * 2),
        ]:
            before = task._sandbox.read_bytes("/tmp/seen")
            sight = task.screen.act(*action)
            assert not sight.complaint
            assert task._sandbox.read_bytes("/tmp/seen")[len(before) :].decode() == arrives
        assert Image.open(io.BytesIO(sight.png)).size == (800, 600)
        for action, words in [
            (("click", 800, 5), "x must be a number from 0 to 799"),
            (("click", 5, 5, "sideways"), "cannot be 'sideways'"),
            (("press", "exec"), "there is no key 'exec'"),
            (("type", "x" * 4001), "at most 4,000"),
            (("shot", "/tmp/x"), "the actions are"),
        ]:
            assert words in task.screen.act(*action).complaint
        task.shell.run("xdotool getmouselocation | grep -q '^x:100 y:100' && echo 42 > out.txt")

    result = project.attempt(desktop, RECORDS, agent(act))
    assert result.outcome == "passed", result.reason


@pytest.mark.parametrize("name", ["bubblewrap", "docker"])
def test_the_panel_starts_a_program(project, name):
    script = "gui click {} {}; gui await xterm\n".format(*TERMINAL_BUTTON)
    files = SCREEN_ONLY | {"setup.sh": None}
    result = project.attempt(ready(name, "desktop"), files, script + SCREEN_ONLY["solution.sh"])
    assert result.outcome == "passed", result.reason


def test_an_agent_that_ends_the_desktop_fails(project, desktop):
    def act(task):
        task.shell.run(f"{ONLY_IN_A_SANDBOX}pkill -9 Xtigervnc; pidwait Xtigervnc")
        assert task.screen.act("look").png is None

    files = SCREEN_ONLY | {"challenge.yaml": "visual: true\n"}
    result = project.attempt(desktop, files, agent(act))
    assert (result.outcome, result.stop) == ("failed", "finished")


@pytest.mark.parametrize("user", [agent(lambda task: task.shell.run("true")), CommandAgent("true")])
def test_the_shell_is_refused_without_a_score(project, desktop, user):
    result = project.attempt(desktop, SCREEN_ONLY, user)
    assert (result.outcome, result.stop) == ("error", "unsupported")


def test_a_solution_is_regraded_without_the_shell_tool(project, desktop):
    project.challenge(files=SCREEN_ONLY)
    project.pytest("--agent=oracle", "--sandbox=bubblewrap", "--run-dir=old")
    project.unixbench("regrade", "old", "--out", "new")
    (result,) = project.results(project.path / "new").values()
    assert result["outcome"] == "passed", result["reason"]


def test_a_person_tries_it_from_a_shell(project, desktop):
    folder = project.challenge(files=SCREEN_ONLY)
    command = ["try", "--sandbox=bubblewrap", str(folder)]
    program = str(Path(sys.executable).with_name("unixbench"))
    with pexpect.spawn(program, command, timeout=120, encoding="utf-8") as person:
        person.expect(r"workspace.*# ")
        person.sendline("echo 42 > out.txt; exit")
        person.expect("PASSED")


def test_an_image_without_a_desktop_is_an_error(project, bubblewrap):
    files = SCREEN_ONLY | {"challenge.yaml": "visual: true\nimage: base\n"}
    result = project.attempt(bubblewrap, files, "true")
    assert result.outcome == "error"
    assert "the image has no desktop" in result.reason
