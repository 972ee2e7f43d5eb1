"""A scripted model at the screen, from the command to the report."""

import pytest
from desktop_rig import SCREEN_ONLY, pictures_in, sighted
from loopback_model import bash, fault, reply

from pytest_unixbench._data.errors import UsageError
from pytest_unixbench._data.run import Settings
from pytest_unixbench._desktop.sighted import refuse_blind_models
from pytest_unixbench._desktop.tools import read_block
from pytest_unixbench._models.reply import ModelReply

TYPE = ("type_text", {"text": "echo 42 > out.txt"})


def run(project, server, *more):
    server.models = [sighted("m")]
    options = ["--model=m", f"--api-base={server.url}", "--sandbox=bubblewrap", *more]
    return project.pytest(*options, "challenges")


@pytest.mark.slow
def test_tool_calls_solve_it_and_the_report_marks_them(project, desktop, model_server, browser):
    project.challenge(files=SCREEN_ONLY)
    model_server.play(
        bash("echo 41 > other.txt"),
        reply(calls=[("click", {"x": 120, "y": 90})]),
        reply(calls=[("drag", {"x": 20, "y": 200, "to_x": 90, "to_y": 210})]),
        reply(calls=[("click", {"x": "<b>", "y": 1})]),
        reply(calls=[TYPE, ("press_keys", {"keys": ["Enter"]})]),
        reply("Done."),
    )
    ran = run(project, model_server)
    assert ran.returncode == 0, ran.stdout

    requests = model_server.requests
    assert "bash" not in [tool["function"]["name"] for tool in requests[0]["tools"]]
    assert "There is no tool 'bash'" in str(requests[1]["messages"][-2])
    assert [len(pictures_in(request)) for request in requests] == [1, 2, 3, 4, 2, 3]
    assert pictures_in(requests[-1])[-1] != pictures_in(requests[-1])[-2]
    assert "Write 42" in requests[-1]["messages"][1]["content"]

    page, faults = browser.new_page(), []
    page.on("console", lambda message: faults.append(message.text))
    page.goto((project.run_folder / "report.html").as_uri())
    page.click("#grid a[href^='#']")
    shots = page.locator("svg.shot:visible")
    assert shots.count() == 6
    mark = shots.first.locator("circle")
    assert (mark.get_attribute("cx"), mark.get_attribute("cy")) == ("120.0", "90.0")
    assert shots.nth(1).locator("polyline").count() == 1
    assert "click '<b>' 1" in page.inner_text(".attempt")
    assert not faults


@pytest.mark.long
def test_a_model_without_tools_has_the_screen_and_the_shell(project, desktop, model_server):
    project.challenge(files=SCREEN_ONLY | {"challenge.yaml": "visual: true\n"})
    model_server.play(
        reply("```bash\necho 42 > /tmp/n\n```"),
        reply("```screen\ntype 'cp /tmp/n out.txt'\npress Enter\n```"),
        reply("Done."),
    )
    ran = run(project, model_server, "--protocol=text")
    assert ran.returncode == 0, ran.stdout
    roles = [message["role"] for message in model_server.requests[-1]["messages"]]
    assert roles == ["system", "user", "assistant", "user", "assistant", "user"]


def test_a_block_that_is_not_used_is_remarked_on():
    text = "```bash\nls\n```\n```screen\nlook\n```"
    (request,) = read_block(ModelReply(text, [], "", "stop", None, {}), with_shell=True)
    assert "Only the first block marked `screen`" in request.remark


def test_a_blind_model_is_refused_before_the_run(project, bubblewrap, model_server):
    project.challenge(files=SCREEN_ONLY)
    model_server.models = [{"id": "m", "architecture": {"input_modalities": ["text"]}}]
    ran = project.pytest("--model=m", f"--api-base={model_server.url}", "--sandbox=bubblewrap")
    assert (ran.returncode, model_server.requests) == (4, [])
    assert "m takes no images" in ran.stdout


@pytest.mark.parametrize(
    ("to_a_picture", "to_words", "is_refused"),
    [
        (reply("OK"), reply("OK"), False),
        (fault(400, "content must be a string"), reply("OK"), True),
        (fault(500, "image input is not supported"), reply("OK"), True),
        (fault(503), reply("OK"), False),
        (fault(401), fault(401), False),
    ],
)
def test_an_unlisted_model_is_shown_a_picture(model_server, to_a_picture, to_words, is_refused):
    model_server.respond = lambda request: to_a_picture if pictures_in(request) else to_words
    try:
        refuse_blind_models(["m"], Settings(api_base=model_server.url))
    except UsageError:
        assert is_refused
    else:
        assert not is_refused
