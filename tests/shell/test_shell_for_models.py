"""What a model sees of the shell, and what it can do with the `type` tool."""

from loopback_model import bash, reply, step_of
from shell_rig import until

from pytest_unixbench._agents.model_agent import ModelAgent
from pytest_unixbench._attempt import Attempt
from pytest_unixbench._data.run import Settings
from pytest_unixbench._formats.folder import read_challenge
from pytest_unixbench._models.model import Model
from pytest_unixbench._models.server import Server
from pytest_unixbench._sandboxes.engines import find_engine
from pytest_unixbench._validation.instance import set_up


def typing(text="", *keys):
    return reply(calls=[("type", {"text": text, "keys": keys})])


def test_a_model_sees_late_output_and_drives_a_repl_and_vim(project, engine, model_server):
    replies = [
        bash("( (until [ -e /tmp/go ]; do sleep 0.01; done; echo from-the-job) & )"),
        bash("echo now"),
        bash("python3 -q"),
        typing("6 * 7\n"),
        typing("", "Ctrl-D"),
        bash("vim out.txt"),
        typing("i2", "Left", "4", "Escape"),
        typing(":wq", "Enter"),
        reply("Done."),
    ]

    def respond(request):
        if step_of(request) == 1:  # the job prints while the model thinks
            sandbox.write("/tmp/go", "")
            until(lambda: shell.late_output.endswith("\n"))
        return replies[step_of(request)]

    model_server.respond = respond
    challenge, server = read_challenge(project.challenge()), Server(model_server.url)
    attempt = Attempt(challenge, "m", 1, 7, Settings())
    with server.client() as client, attempt.open_sandbox(find_engine(engine)) as sandbox:
        instance = set_up(challenge, 7, sandbox)
        with attempt.open_shell(sandbox) as shell:
            model = Model("m", client, Settings(), server)
            result = attempt.run(instance, shell, ModelAgent(), model)
    seen = [m["content"] for m in model_server.requests[-1]["messages"] if m["role"] == "tool"]
    assert result.outcome == "passed", (result, seen)
    late, _, output = seen[1].partition("from-the-job\n")
    assert "Late output" in late
    assert "\nnow\n" in output
    assert "now" not in late
    assert seen[3].startswith("42\n>>> ")
    assert "waiting for input" in seen[3]
    assert "42\n~\n~" in seen[6]
    assert "\x1b" not in "".join(seen)
