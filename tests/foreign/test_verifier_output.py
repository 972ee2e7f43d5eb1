"""A verifier that broke is told from one that failed the agent."""

import pytest

from pytest_unixbench._validation.verifier_output import Evidence, judge_reward, judge_tests

INSTALLS = "apt-get install -y curl; curl -s https://example.com/uv | sh; uvx pytest /tests"
NO_UV = (
    "curl: (6) Could not resolve host: example.com\n/tests/test.sh: line 1: uvx: command not found"
)
FIRST_FAILS = "=== short test summary info ===\nFAILED a.py::t[a b] - no\n1 failed in 1s\n"


def totals(text):
    return f"\x1b[1m===== {text} in 0.12s =====\x1b[0m\r\n"


@pytest.mark.parametrize(
    ("script", "printed", "file", "text", "outcome", "words"),
    [
        ("", "", "reward.txt", "1\n", "passed", ""),
        ("", "", "reward.txt", "0.5", "failed", "the reward is 0.5"),
        ("", "", "reward.json", '{"reward": 1, "style": 0}', "passed", ""),
        ("", "", "reward.json", '{"a": 1, "b": 0}', "failed", "the reward is 0.5"),
        ("", "", "", "", "error", "it wrote no reward"),
        *(("", "", "reward.txt", text, "error", "no finite") for text in ("", "nan", "inf", "yes")),
        *(("", "", "reward.json", t, "error", "no finite") for t in ("{}", "1", '{"a": "1"}')),
        (INSTALLS, NO_UV, "reward.txt", "0", "error", "could not install its tools: curl: (6)"),
        (INSTALLS, NO_UV, "reward.txt", "1", "error", "could not install"),
        (INSTALLS, "E: Failed to fetch x\n" + totals("1 failed"), "reward.txt", "0", "failed", "0"),
        (INSTALLS, "E: Failed to fetch x\n" + totals("1 error"), "reward.txt", "0", "error", "E:"),
        ("pytest", totals("1 error"), "reward.txt", "0", "failed", "0"),
        ("pytest", totals("1 error"), "reward.txt", "1", "error", "it ran no test"),
        ("", "Ran 2 tests in 0.1s\n\nOK (skipped=2)", "reward.txt", "1", "error", "it ran no test"),
        ("", "Ran 2 tests in 0.1s\n\nOK (skipped=1)", "reward.txt", "1", "passed", ""),
        ("", "/tests/test.sh: line 2: pip: command not found", "reward.txt", "0", "error", "pip"),
        ("pytest", totals("no tests ran"), "reward.txt", "0", "error", "it ran no test"),
        ("pytest", "3 skipped, 1 warning in 0.1s", "reward.txt", "1", "error", "it ran no test"),
        ("", "Ran 0 tests in 0.000s\n\nOK", "reward.txt", "1", "error", "it ran no test"),
        ("", "/usr/bin/python3: No module named pytest", "reward.txt", "0", "error", "install"),
        ("curl localhost", "curl: (7) Failed to connect", "reward.txt", "0", "failed", "0"),
        ("", "/tests/test.sh: line 2: mytool: command not found", "reward.txt", "0", "failed", "0"),
        ("", "/tests/test.sh: line 2: npm: command not found", "reward.txt", "0", "failed", "0"),
    ],
)
def test_a_reward(script, printed, file, text, outcome, words):
    check = judge_reward(
        Evidence(script, "Install npm for the pipeline.", printed, None), file, text
    )
    assert check.outcome == outcome
    assert words in check.summary


@pytest.mark.parametrize(
    ("printed", "outcome"),
    [
        (totals("2 passed, 1 xfailed, 3 warnings"), "passed"),
        (totals("1 failed") + totals("2 passed"), "passed"),
        (totals("9 passed") + totals("1 failed, 1 passed"), "failed"),
        (FIRST_FAILS + "PASSED b.py::t\n" + totals("1 passed"), "failed"),
        (FIRST_FAILS + "PASSED a.py::t[a b]\n" + totals("1 passed"), "passed"),
        ("collected 2 items\n" + totals("2 passed"), "passed"),
        ("collected 2 items\n\nFatal Python error: Segmentation fault", "failed"),
        (totals("1 passed") + "collected 1 item\n", "failed"),
        (totals("1 passed, 2 errors"), "failed"),
        (totals("1 passed, 1 skipped"), "error"),
        (NO_UV, "error"),
        ("PASSED everything", "error"),
    ],
)
def test_the_count_of_tests(printed, outcome):
    assert judge_tests(Evidence(INSTALLS, "", printed, None)).outcome == outcome


def test_a_verifier_past_its_time_is_an_error():
    assert judge_reward(Evidence("", "", "", 5), "reward.txt", "1").summary == "it ran past its 5 s"
