"""With -n, no attempt waits behind a long one, and none runs twice or not at all."""

import json
from types import SimpleNamespace

import pytest

from pytest_unixbench.plugin.scheduling import OneAtATime

A_WAITS_FOR_THE_REST = """
import pathlib, time, pytest

@pytest.fixture(autouse=True)
def note(challenge):
    deadline = time.monotonic() + 200
    while challenge.name == "a" and len([*pathlib.Path().glob("ended-*")]) < 3:
        assert time.monotonic() < deadline
        time.sleep(0.05)
    yield
    pathlib.Path(f"ended-{challenge.name}").touch(exist_ok=False)
    assert challenge.name != "d", "teardown broke"
"""
SHARED = """
import pytest

@pytest.fixture(scope="session", autouse=True)
def shared():
    yield
    raise ValueError("teardown broke")
"""


def run(project, bubblewrap, conftest, names, workers):
    project.write({"conftest.py": conftest})
    for name in names:
        project.challenge(name)
    ran = project.pytest("--agent=oracle", f"--sandbox={bubblewrap}", f"-n{workers}")
    assert f" {len(names)} passed, 1 error in " in ran.stdout, ran.stdout
    assert "teardown broke" in ran.stdout
    lines = (project.run_folder / "results.jsonl").read_text().splitlines()
    assert sorted(json.loads(line)["challenge"] for line in lines) == list(names)


@pytest.mark.slow
def test_a_long_attempt_holds_up_no_other(project, bubblewrap):
    run(project, bubblewrap, A_WAITS_FOR_THE_REST, "abcd", workers=2)


@pytest.mark.slow
def test_a_shared_fixture_is_torn_down_as_usual(project, bubblewrap):
    run(project, bubblewrap, SHARED, "ab", workers=1)


class Node:
    shutting_down = False

    def __init__(self):
        self.sent = []
        self.send_runtest_some = self.sent.extend


@pytest.mark.parametrize(("completed", "blamed"), [(0, "a"), (1, "a"), (2, "b")])
def test_whenever_a_worker_dies_the_rest_is_handed_out_once(completed, blamed):
    options = {"tx": ["popen"], "maxschedchunk": 1}
    scheduler = OneAtATime(SimpleNamespace(getvalue=options.get, getoption=options.get))
    node = Node()
    scheduler.add_node(node)
    scheduler.add_node_collection(node, "abcd")
    scheduler.schedule()
    for number in range(completed):
        scheduler.mark_test_complete(node, node.sent[number])
    assert scheduler.remove_node(node) == blamed
    assert sorted("abcd"[index] for index in scheduler.pending) == [n for n in "abcd" if n > blamed]
