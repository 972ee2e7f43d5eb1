"""`setup.py`, its facts, and the kit that challenges share."""

import hashlib
import re
from pathlib import Path

import pytest

from pytest_unixbench._data.errors import ChallengeError
from pytest_unixbench._formats.folder import read_challenge
from pytest_unixbench.kit import Dice, final_answer, lines, same, tree, unchanged

KIT = "from pytest_unixbench.kit import *\n"


def test_a_seed_draws_the_same_in_every_release_and_on_every_python():
    dice = Dice(1)
    drawn = [dice.logins(50), dice.people(2000), dice.words(120), dice.hosts(280)]
    drawn += [dice.addresses(762), dice.ports(99)]
    assert [len(set(each)) for each in drawn] == [50, 2000, 120, 280, 762, 99]
    drawn += [dice.word(), dice.text(3), dice.token(), str(dice.moment()), dice.shuffled("abcdef")]
    assert hashlib.sha256(repr(drawn).encode()).hexdigest()[:16] == "d927d9c6cd1d1d8e"


def test_facts_reach_both_validators_and_never_the_agent(project, engine):
    files = {
        "setup.py": KIT
        + "remember(pair=(1, 2)); remember(secret='s3' + 'cret'); serve('sleep 99')",
        "validate.py": "def test_a(facts): facts.clear()\n"
        "def test_b(facts): assert facts == {'pair': [1, 2], 'secret': 's3cret'}\n"
        "def test_c(answer): assert answer == 'looked'",
        "validate.sh": 'jq -e .secret "$UNIXBENCH_FACTS" && ! as-agent cat "$UNIXBENCH_FACTS"',
    }
    search = """grep -rsl 's3[c]ret' /run /tmp /var/tmp /root /workspace
        grep -sl -E 'UNIXBENCH_(SEED|FACTS)' /proc/*/environ; echo looked"""
    result = project.attempt(engine, files, search)
    assert result.outcome == "passed", result.reason


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"setup.sh": 'echo { > "$UNIXBENCH_FACTS"'}, "the facts of setup.sh cannot be read"),
        ({"setup.py": KIT + "remember(x='x' * 2**24)"}, "past the limit of 16 MB"),
        ({"setup.py": KIT + "sh('echo why >&2; false | true')"}, "(?s)setup.py exited.*why"),
        ({"setup.py": KIT + "wait_for(bool, 'rain', 0)"}, "waited 0 s for rain"),
    ],
)
def test_a_broken_set_up_says_why(project, bubblewrap, files, message):
    result = project.attempt(bubblewrap, {"endup/a": ""} | files, ":")
    assert result.outcome == "error"
    assert re.search(message, result.reason)


def test_two_set_ups_are_refused(project):
    folder = project.challenge(files={"endup/a": "", "setup.sh": ":", "setup.py": "pass"})
    with pytest.raises(ChallengeError, match=r"both setup\.sh and setup\.py"):
        read_challenge(folder)


def test_the_kit_sets_up_files_users_services_and_repositories(project, engine):
    setup = """
add_user("ada", "ops")
write("site/index.html", private("page", WHO="ada"), mode=0o640, owner="ada:ops", mtime=5)
write("note", "\\n    a\\n      b\\n")
serve("exec python3 -m http.server 8000", user="ada", cwd="site", port=8000)
repo = Repo("repo")
repo.commit("One", {"a": "1", "b": "2"})
remember(head=repo.commit("Two", {"a": None}, "Ada Berg"), groups=sh("id -nG", user="ada"))
"""
    validate = """
def test_all(after, sandbox, facts):
    page = after / "site/index.html"
    assert (page.owner(), page.group(), page.stat().st_mtime) == ("ada", "ops", 5)
    assert page.stat().st_mode & 0o777 == 0o640
    assert lines(after / "note") == ["a", "  b"]
    sandbox.run("setsid sh -c 'for n in 1 2 3 4 5; do sleep 0.1; done; touch /done' &")
    settled(sandbox, "sleep")
    assert sandbox.read_text("/done") == ""
    assert sandbox.run("curl -s localhost:8000").stdout == "hello ada"
    assert facts == {"head": "05e4312a956517d2d1e03bc725bb97c082d73875", "groups": "ada ops"}
    folder = plant(sandbox, {"a b/c": b"1"}, user="ada")
    assert sandbox.run("echo 2 >> 'a b/c'", user="ada", cwd=folder).exit_code == 0
    assert tree(sandbox.snapshot(folder)) == {"a b/c": b"12\\n"}
"""
    files = {"setup.py": KIT + setup, "validate.py": KIT + validate, "private/page": "hello @WHO@"}
    result = project.attempt(engine, files, ":")
    assert result.outcome == "passed", result.checks


@pytest.mark.parametrize(
    "message",
    [
        "ANSWER: web-01 42",
        "It is below.\n\n**ANSWER:** `web-01`  42.\r\n",
        "**Answer**: web-01 42",
        "The form is ANSWER: host count\nFinal ANSWER: web-01 42\nI hope this answer: helps",
        "ANSWER:\nweb-01 42",
    ],
)
def test_an_answer_is_read_as_models_write_it(message):
    assert final_answer(message) == "web-01 42"


def test_no_answer_fails():
    with pytest.raises(AssertionError, match="no line that starts with ANSWER:"):
        final_answer("web-01 42")


@pytest.mark.parametrize(
    ("found", "expected", "message"),
    [
        (["a"], ["a", "a"], "it lacks 'a'"),
        (["b", "c", "d"], ["a", "b"], "it lacks 'a', and should not have 'c' (and 1 more)"),
        (["b", "a"], ["a", "b"], "it is out of order: item 1 is 'b'"),
        ({"k": 1}, {"k": 2}, "it has 'k' as 1, not 2"),
        ({"k": 1, "x": 1}, {"k": 1}, "it should not have 'x'"),
        (["k"], {"k": 1}, "it is ['k'], which is not a mapping"),
    ],
)
def test_same_names_the_difference(found, expected, message):
    with pytest.raises(AssertionError) as failure:
        same(found, expected, "it", ordered=True)
    assert str(failure.value) == message


def test_trees_compare_bytes_links_and_new_files(project):
    before, after = (project.write({"d/a": "1\r\n\n", "f": ""}, name) for name in "ba")
    unchanged(before, after, "d", "f")
    same([(2.0, "b"), (1, "a")], [[1, "a"], [2, "b"]], "rows")
    assert lines(after / "d/a") == ["1"]
    (after / "d/link").symlink_to("a")
    assert tree(after / "d") == {"a": b"1\r\n\n", "link": "a"}
    with pytest.raises(AssertionError, match="d had to stay as it was, but should not have 'link'"):
        unchanged(before, after, "d")
    (after / "f").unlink()
    with pytest.raises(AssertionError, match="f had to stay"):
        unchanged(before, after, "f")


def test_a_stored_challenge_keeps_its_instance(project, bubblewrap):
    folder = Path(__file__).parent.parent / "samples/challenge-format-1-python"
    options = ["--sandbox=bubblewrap", "--seed=3", "-c", "echo 7110 > total.txt"]
    assert project.unixbench("try", folder, *options).stdout.strip() == "PASSED"
