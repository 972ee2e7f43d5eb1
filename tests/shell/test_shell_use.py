"""The interface, late output, and programs that are typed into."""

import hashlib
import json
import subprocess
import sys
import tracemalloc

import pytest
from shell_rig import PATIENCE, in_sandboxes, local_env, locally, until

from pytest_unixbench import AgentShell, ShellError


def digest(text):
    return hashlib.md5(text.encode()).hexdigest() + "  -\n"


def shown(shell, text):
    until(lambda: text in shell.screen())


def test_each_command_has_an_id_an_input_and_an_output(shell):
    command_id, output = shell.round_trip("echo one")
    assert (command_id.version, output) == (4, "one\n")
    asked = shell.run("printf 'Name? '; read name; echo hi $name; false")
    assert (asked.status, asked.waiting, asked.exit_code) == ("running", True, None)
    answered = shell.send("bob\n")
    assert (answered.id, answered.output, answered.exit_code) == (asked.id, "hi bob\n", 1)
    assert [(r.id, r.output, r.status) for r in shell.history] == [
        (command_id, "one\n", "done"),
        (asked.id, "Name? hi bob\n", "done"),
    ]
    assert shell.screen().splitlines()[:2] == ["$ echo one", "one"]
    for again in (shell.interrupt(), shell.send("touch ran\n"), shell.wait()):
        assert (again.id, again.output, again.exit_code) == (asked.id, "", 1)
    assert shell.run("ls").output == ""


def test_a_tilde_is_the_home_directory(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    with AgentShell(cwd="~/") as shell:
        assert shell.round_trip("pwd")[1] == f"{tmp_path}\n"


@locally
def test_misuse_gets_a_clear_error(shell, tmp_path):
    def refused(words, call, *arguments, **options):
        with pytest.raises(ShellError, match=words):
            call(*arguments, **options)

    refused("not a directory", AgentShell, tmp_path / "none")
    refused("cannot record", AgentShell, record=tmp_path / "none/x.cast")
    refused("cannot hold the variable", AgentShell, env={"A=B": "c"})
    refused("needs a sandbox", AgentShell(user="ann").run, "true")
    refused("none has been run", shell.send, "x")
    refused("NUL", shell.run, "echo \0")
    refused("not valid Unicode", shell.run, "echo \ud800")
    refused("expected text", shell.run, b"true")
    refused("the limit is", shell.run, "#" * (8 * 2**20 + 1))
    refused("timeout must", shell.run, "true", float("nan"))
    shell.run("cat")
    refused("still running", shell.run, "true")
    refused("no key is named", shell.press, "Hyper")
    shell.close()
    refused("closed", shell.run, "true")


def test_long_text_and_control_bytes_arrive_intact(shell):
    line = "".join(f"{n}\t" for n in range(2500))
    assert shell.run(f"printf %s '{line}' | md5sum").output == digest(line)
    controls = "".join(map(chr, range(1, 256))) + "\x01\x01\x7f\x01\x7f\x7f\n"
    for body in (controls, "\tx = 'é' $y \\n `z` # !\x01\x7f\n" * 42_000):
        assert shell.run(f"md5sum <<'EOF'\n{body}EOF", PATIENCE).output == digest(body)
    assert shell.run('printf %s "a\x01b\x7f" c\x01\x7f | md5sum').output == digest(
        "a\x01b\x7fc\x01\x7f"
    )


def test_long_typing_arrives_intact(shell):
    text = "é\tx" * 4000 + "\n" + "short\n" * 20_000
    shell.run("md5sum")
    assert shell.send(text, PATIENCE).waiting
    assert shell.press("Ctrl-D").output == digest(text)


def test_a_timeout_leaves_the_command_running(shell, place):
    go = shell.run("echo $PWD/go").output.strip()
    first = shell.run("echo one; until [ -e go ]; do sleep 0.01; done; echo two", 0.05)
    assert (first.status, first.waiting) == ("running", False)
    place.touch(go)
    last = shell.wait()
    assert (first.output + last.output, last.status) == ("one\ntwo\n", "done")


def test_late_output_is_kept_apart_and_given_once(shell, place):
    go = shell.run("echo $PWD/go").output.strip()
    shell.run("( (until [ -e go ]; do sleep 0.01; done; seq 50000; printf end) & )")
    shell.run("exit")  # the job outlives its shell, and the next has another terminal
    place.touch(go)
    until(lambda: shell.late_output.endswith("end"))
    result = shell.run("echo now")
    late = "".join(f"{n}\n" for n in range(1, 50001)) + "end"
    assert (result.output, result.late_output) == ("now\n", late)
    assert shell.run("true").late_output == ""
    assert shell.history[-2].late_output == late


def test_the_end_of_a_command_that_nobody_waited_for_is_late_output(shell, place):
    go = shell.run("echo $PWD/go").output.strip()
    shell.run("until [ -e go ]; do sleep 0.01; done; echo unseen; (exit 3)", 0)
    place.touch(go)
    until(lambda: not shell.running)
    result = shell.run("echo $?")
    assert (result.output, result.late_output) == ("3\n", "unseen\n")
    assert (shell.history[-2].status, shell.history[-2].exit_code) == ("done", 3)


def test_the_notice_of_a_finished_job_is_late_output(shell, place):
    go = shell.run("echo $PWD/go").output.strip()
    job = shell.run("until [ -e go ]; do sleep 0.01; done & echo $!").output.split()[-1]
    place.touch(go)
    until(lambda: not place.is_alive(job))
    result = shell.run("/bin/echo a")
    assert result.output == "a\n"
    assert "Done" in result.late_output


@pytest.mark.parametrize(
    ("opening", "signal", "restarted"),
    [("true", "KILL", True), ("true", "STOP", True), ("bash --norc", "KILL", False)],
)
def test_a_command_runs_once_whatever_befell_the_shell_before_it(shell, opening, signal, restarted):
    other = f"kill -{signal} $(cat pid)"
    shell.run(opening)
    shell.run(f"echo $$ > pid; mkfifo go; ( (read <go; {other}; echo sent) & )")
    folder = shell.run("pwd").output.strip()
    with AgentShell(folder, sandbox=shell._host) as helper:
        helper.run("echo > go")
    until(lambda: "sent" in shell.late_output or signal == "KILL")
    until(lambda: signal == "STOP" or shell._sessions[0].ended or "Killed" in shell.late_output)
    result = shell.run("echo ran >> log")
    assert (result.status, result.restarted) == ("done", restarted)
    assert shell.run("cat log").output == "ran\n"


def test_a_repl_and_a_password_prompt(shell):
    assert shell.run("python3 -q").output == ">>> "
    assert shell.send("def f(x):\n").output == "... "
    assert shell.send("  return x * 7\n\nimport time; time.sleep(0.2); f(6)\n").output.endswith(
        "42\n>>> "
    )
    assert shell.send("import getpass; len(getpass.getpass())\n").output == "Password: "
    assert shell.send("secret\n").output == "\n6\n>>> "
    assert shell.press("Ctrl-D").exit_code == 0
    assert "secret" not in shell.screen()


def test_git_add_by_hunk(shell):
    shell.run("git init -q; seq 30 > f; git add f; sed -i 's/^2$/two/; s/^29$/late/' f")
    asked = shell.run("git add -p")
    assert asked.waiting
    assert "+two" in asked.output
    assert "+late" in shell.send("n\n").output
    assert shell.send("y\n").status == "done"
    assert shell.run("git show :f | grep '[a-z]'").output == "late\n"


@in_sandboxes
def test_vim_less_and_top(shell):
    assert shell.run("printf 'one\\ntwo\\n' > f; vim f").full_screen
    shell.press("Down", "A")
    shell.send(" and é")
    shell.press("Escape")
    shown(shell, "one\ntwo and é\n~")
    assert shell.press(*":wq", "Enter").exit_code == 0
    assert shell.run("cat f").output == "one\ntwo and é\n"

    assert shell.run("seq 500 | less").waiting
    shown(shell, "39\n:")
    shell.press("PageDown")
    shown(shell, "78\n:")
    shell.press("G")
    shown(shell, "500\n(END)")
    assert shell.press("q").exit_code == 0

    assert shell.run("top").waiting
    shown(shell, "COMMAND")
    assert shell.screen().startswith("top - ")
    assert shell.press("q").exit_code == 0

    for program in ("vim f", "top", "nano f"):
        assert shell.run(program).waiting
        assert not shell.interrupt().restarted
        assert shell.run("echo back").output == "back\n"


@locally
def test_a_flood_keeps_head_and_tail_in_bounded_memory(place):
    shell = place.open(max_output=1000)
    shell.run("true")
    tracemalloc.start()
    try:
        flood = "head -c 10000000 /dev/zero | tr '\\0' x"
        first = shell.run(f"printf head; {flood}; read; {flood}; printf tail", PATIENCE)
        shell.send("\n", PATIENCE)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 2_000_000
    assert "\n[... 9,999,004 bytes left out ...]\n" in first.output
    assert shell.history[-1].output == (
        f"head{'x' * 496}\n[... 19,999,008 bytes left out ...]\n{'x' * 496}tail"
    )


def test_the_recording_is_an_asciicast(tmp_path):
    with AgentShell(tmp_path, env=local_env(tmp_path), record=tmp_path / "a.cast") as shell:
        shell.run(r"printf '\033[31mré\033[0m\n'; sleep 0.1; read x")
        shell.send("typed\n")
    header, *events = map(json.loads, (tmp_path / "a.cast").read_text().splitlines())
    assert (header["version"], header["width"], header["height"]) == (2, 120, 40)
    times = [event[0] for event in events]
    assert times == sorted(times)
    assert times[-1] >= 0.1
    printed = "".join(text for _, kind, text in events if kind == "o")
    assert printed.endswith("read x\r\n\x1b[31mré\x1b[0m\r\n")
    assert events[-1][1:] == ["i", "typed\n"]


def test_it_stands_alone(tmp_path):
    program = """
import sys
from pytest_unixbench import AgentShell
shell = AgentShell()
print(shell.round_trip("echo hi")[1], shell.screen().split()[-1])
print({"pytest", "_pytest", "openai", "docker", "pydantic"} & set(sys.modules))
"""
    done = subprocess.run(
        [sys.executable, "-c", program], cwd=tmp_path, capture_output=True, text=True, check=True
    )
    assert (done.stdout, done.stderr) == ("hi\n hi\nset()\n", "")
