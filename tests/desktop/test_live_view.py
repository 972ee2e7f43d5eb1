"""The live view, in a real browser."""

import re
import threading
from urllib.parse import urlsplit

import pytest
from desktop_rig import SCREEN_ONLY, sighted
from loopback_model import reply
from playwright.sync_api import expect
from projects import finish
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

expect.set_options(timeout=120_000)

# The terminal is white, and a canvas starts transparent.
SHOWS_THE_TERMINAL = """() => document.querySelector('canvas')?.getContext('2d')
    .getImageData(300, 300, 1, 1).data.every((value) => value === 255)"""


@pytest.fixture
def watch(project, desktop, browser):
    started = []

    def watch(*options):
        started.append(running := project.start_pytest("--sandbox=bubblewrap", *options))
        said = ""
        while not (address := re.search(r"Live view: (\S+)\n", said)):
            line = running.stdout.readline()
            assert line, said
            said += line
        page = browser.new_page(viewport={"width": 1700, "height": 800})
        page.goto(address[1])
        return running, page

    yield watch
    for running in started:
        running.kill()


def type_the_solution(page):
    while not page.evaluate(SHOWS_THE_TERMINAL):
        page.wait_for_timeout(50)
    page.click("canvas", position={"x": 300, "y": 300})
    page.keyboard.type("echo 42 > out.txt; xterm -bg black -geometry 80x24+0+0\n", delay=20)


@pytest.mark.slow
def test_a_person_picks_does_and_gives_up(project, watch):
    project.challenge("first", SCREEN_ONLY)
    project.challenge("second", SCREEN_ONLY | {"prompt.md": "Write <b>42</b> to out.txt."})
    running, page = watch("--agent=human")

    address = urlsplit(page.url)
    assert address.hostname == "127.0.0.1"
    for path in ("screen", "control?password=guess"):
        with pytest.raises(InvalidStatus, match="403"):
            connect(f"ws://{address.netloc}/{path}", proxy=None)

    page.select_option("#tasks", index=1)
    expect(page.locator("#prompt")).to_have_text("Write <b>42</b> to out.txt.")
    page.click("#start")
    expect(page.locator("#finish")).to_be_enabled()
    type_the_solution(page)
    while page.evaluate(SHOWS_THE_TERMINAL):
        page.wait_for_timeout(50)
    page.click("#finish")
    expect(page.locator("#verdict")).to_have_text("PASSED")

    page.select_option("#tasks", index=0)
    page.click("#start")
    expect(page.locator("#give-up")).to_be_enabled()
    page.click("#give-up")
    expect(page.locator("#verdict")).to_contain_text("FAILED")
    assert finish(running).returncode == 1
    stops = {name: result["stop"] for (name, _, _), result in project.results().items()}
    assert stops == {"second": "finished", "first": "gave_up"}


@pytest.mark.long
def test_a_watcher_cannot_change_the_score(project, watch, model_server):
    project.challenge(files=SCREEN_ONLY)
    has_tried, model_server.models = threading.Event(), [sighted("m")]
    steps = [reply(calls=[("screenshot", {"seconds": 1})]), reply("Done.")]
    model_server.respond = lambda _: has_tried.wait(120) and steps.pop(0)
    running, page = watch("--watch", "--model=m", f"--api-base={model_server.url}")

    # The server must refuse the input, whatever the page does.
    page.route("**/page.js", lambda route: route.fulfill(**with_input(route.fetch())))
    page.reload()
    expect(page.locator("#status")).to_contain_text("You can only watch")
    expect(page.locator("#buttons")).to_be_hidden()
    type_the_solution(page)
    has_tried.set()
    expect(page.locator("#verdict")).to_contain_text("FAILED")
    assert finish(running).returncode == 1


def with_input(script):
    changed = script.text().replace("viewOnly: !next.person", "viewOnly: false")
    assert changed != script.text()
    return {"response": script, "body": changed}
