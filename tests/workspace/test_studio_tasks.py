"""AgentStudio's published Google tasks, unchanged. They are not ours to ship: name their folder."""

import os
from collections import Counter
from pathlib import Path

import pytest

TASKS = os.environ.get("UNIXBENCH_TEST_STUDIO_TASKS")
CANNOT_BE_PASSED = "77e47d98"
"""Its check wants a text that the mail which is to be forwarded does not have."""
SOLVER = f"""
import pytest
from pytest_unixbench._agents.scripted import Script

@pytest.fixture
def agent(challenge):
    source = open({str(Path(__file__).with_name("studio_solutions.py"))!r}).read()
    command = f"python3 - {{challenge.name[:8]}} {{challenge.calendar}}"
    return Script(f"{{command}} <<'END'\\n{{source}}END")
"""


def outcomes(project, *options):
    project.pytest(TASKS, "-m", "google", "--sandbox=bubblewrap", "-n2", "--run-dir=run", *options)
    return {name[:8]: each["outcome"] for (name, _, _), each in project.results("run").items()}


pytestmark = [
    pytest.mark.long,
    pytest.mark.skipif(not TASKS, reason="UNIXBENCH_TEST_STUDIO_TASKS is not set"),
]


def test_each_fails_when_nothing_is_done(project, google_image):
    assert Counter(outcomes(project, "--agent=noop").values()) == {"failed": 40}


def test_each_passes_when_done_right(project, google_image):
    project.write({"solver.py": SOLVER})
    found = outcomes(project, "--agent=noop", "-p", "solver")
    assert found.pop(CANNOT_BE_PASSED) == "failed"
    assert Counter(found.values()) == {"passed": 39}, found
