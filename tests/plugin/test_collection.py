"""Items, ids, marks and settings, as pytest users expect them."""

import os

import pytest
from projects import WRITE_42

from pytest_unixbench._formats.layout import enclosing_challenge, is_challenge

QUICK = ("--disable-plugin-autoload", "-p", "pytest_unixbench.plugin")
TRAP = "raise SystemExit('a file of a challenge ran on the host')\n"
TRAPS = dict.fromkeys(
    [
        *("conftest.py", "__init__.py", "test_top.py", "tests/conftest.py", "tests/test_a.py"),
        *("startup/conftest.py", "startup/test_b.py", "startup/tests/conftest.py"),
    ],
    TRAP,
)


def collected(project, *flags, **options):
    run = project.pytest(*QUICK, "--collect-only", "-q", *flags, **options)
    assert run.returncode == 0, run.stdout
    return [line for line in run.stdout.splitlines() if "::" in line]


def names(project, *flags, **options):
    return [test.partition("::")[2] for test in collected(project, *flags, **options)]


def test_one_item_for_each_challenge_model_and_attempt(project):
    nested = {"startup/inner/challenge.yaml": "", "startup/inner/prompt.md": "Not a challenge"}
    project.challenge("café au lait", WRITE_42 | TRAPS | nested, category="build")
    flags = ("--model", "a/x:free", "--model=b", "--model=b", "--attempts", "2")
    ids = collected(project, *flags, "--doctest-modules")
    start = "challenges/build/café au lait/challenge.yaml::café au lait"
    assert ids == [f"{start}[{case}]" for case in ("a/x:free-1", "b-1", "a/x:free-2", "b-2")]
    assert collected(project, *flags, ids[2]) == [ids[2]]
    assert not (project.path / "reports").exists()


def test_marks_and_keywords_select(project):
    project.challenge("a", WRITE_42 | {"challenge.yaml": "difficulty: easy\ntags: [smoke, skip]"})
    project.challenge("b", WRITE_42 | {"challenge.yaml": "difficulty: hard\ntags: [big data]"})
    project.challenge("c", category="dist")
    project.challenge("d", category="misc")
    project.challenge("ignored", WRITE_42 | {"challenge.yaml": "tags: dist"}, category="build")
    project.challenge("unwanted", category="dist")
    chosen = names(
        project,
        *("--strict-markers", "-Werror", "--ignore-glob=*/build", "-k", "not unwanted"),
        *("-m", "(easy and smoke and tag_skip) or (hard and big_data) or dist"),
    )
    assert sorted(chosen) == ["a[shell-1]", "b[shell-1]", "c[shell-1]"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("pytest.ini", "[pytest]\nunixbench_model = a\n  b\nunixbench_attempts = 2"),
        (
            "pyproject.toml",
            "[tool.pytest.ini_options]\nunixbench_model = 'a b'\nunixbench_attempts = 2\n"
            "unixbench_resume = false\nunixbench_max_time = 1.5",
        ),
        (
            "pyproject.toml",
            "[tool.pytest]\nunixbench_model = ['a', 'b']\nunixbench_attempts = 2\n"
            "unixbench_resume = false\nunixbench_max_time = 1.5\nunixbench_min_score = '80%'",
        ),
        ("pytest.ini", "[pytest]\naddopts = --model a @flags\nunixbench_attempts = 9"),
    ],
    ids=["ini", "ini_options", "toml", "addopts"],
)
@pytest.mark.slow
def test_settings_can_come_from_a_file(project, name, text):
    project.challenge()
    project.write({name: text, "flags": "--model=b\n--attempts=2"})
    expected = ["demo[a-1]", "demo[b-1]", "demo[a-2]", "demo[b-2]"]
    assert names(project, "--strict-config") == expected


def test_ids_outside_the_rootdir_differ_and_can_be_passed_back(project):
    one, two = project.challenge("one", WRITE_42 | TRAPS), project.challenge("two")
    project.path = project.write({"pytest.ini": "[pytest]"}, "elsewhere")
    ids = collected(project, "-c", "pytest.ini", one, two)
    assert ids == [f"../challenges/misc/{n}/challenge.yaml::{n}[shell-1]" for n in ("one", "two")]
    assert collected(project, "-c", "pytest.ini", ids[1]) == [ids[1]]


def test_from_inside_a_challenge(project, bubblewrap):
    folder = project.challenge(files=WRITE_42 | TRAPS)
    project.path = folder / "startup"
    refused = project.pytest(*QUICK, "--agent=oracle")
    assert refused.returncode == 4
    assert f"Name the challenge's folder: {folder}" in refused.stdout

    (folder / "endup/out.txt").unlink()
    project.write(WRITE_42 | {"challenge.yaml": 'compare: {allow_extra: ["*"]}'}, folder)
    before = sorted(project.path.rglob("*"))
    run = project.pytest(*QUICK, "--agent=oracle", f"--sandbox={bubblewrap}", "..")
    assert run.returncode == 0, run.stdout
    assert sorted(project.path.rglob("*")) == before


@pytest.mark.parametrize("workers", ["-n0", pytest.param("-n2", marks=pytest.mark.slow)])
def test_a_broken_challenge_is_a_collection_error_and_nothing_runs(project, workers):
    project.challenge("good")
    project.challenge("good", category="other")
    project.challenge("misspelt", WRITE_42 | {"challenge.yaml": "dificulty: easy"})
    project.challenge("no-metadata", WRITE_42 | {"challenge.yaml": None, "conftest.py": TRAP})
    project.challenge("no-prompt", WRITE_42 | {"prompt.md": None})
    project.challenge("<img src=x>", {})
    run = project.pytest("--agent=oracle", workers, "--html=out.html")
    assert run.returncode == 2, run.stdout
    assert "5 errors during collection" in run.stdout
    for cause in ("the same name", "difficulty", "challenge.yml is missing", "no validator"):
        assert cause in run.stdout
    assert "Traceback" not in run.stdout
    assert not (project.path / "reports").exists()
    page = (project.path / "out.html").read_text()
    assert "col-testId\\&#34;&gt;challenges/misc/&amp;lt;img src=x&amp;gt;" in page


@pytest.mark.parametrize(
    ("entries", "when_expected", "otherwise"),
    [
        ("challenge.yaml prompt.md endup", True, True),
        ("Challenge.yml prompt.txt solution.sh", True, True),
        ("challenge.yml validate.py", True, False),
        ("challenge.yml", True, False),
        ("prompt.md validate.sh solution.sh", True, False),
        ("prompt.md README.md", False, False),
    ],
)
def test_what_counts_as_a_challenge(project, entries, when_expected, otherwise):
    folder = project.write(dict.fromkeys(entries.split(), ""))
    assert (is_challenge(folder, True), is_challenge(folder, False)) == (when_expected, otherwise)


def test_the_outermost_challenge_encloses(project):
    inner = {f"startup/x/{name}": "" for name in ("challenge.yaml", "prompt.md", "validate.sh")}
    folder = project.challenge(files=WRITE_42 | inner)
    assert enclosing_challenge(folder / "startup/x", False) == folder
    assert enclosing_challenge(folder.parent, True) is None
    assert enclosing_challenge(folder.parent / os.fsdecode(b"\xff" * 300) / "x", True) is None
