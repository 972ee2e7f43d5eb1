"""Set-up and the three validators: what passes, what fails, and what is nobody's score."""

import subprocess
from pathlib import Path

import pytest

from pytest_unixbench._data.challenge import Rules
from pytest_unixbench._data.snapshot import Entry, Snapshot
from pytest_unixbench._validation.diff import list_changes, unified_diff
from pytest_unixbench._validation.endup import check_endup

FOLDER = Entry("directory", mode=0o755)


def tree(files):
    entries = {}
    for name, content in files.items():
        entries |= {parent.as_posix(): FOLDER for parent in Path(name).parents[:-1]}
        entries[name] = Entry("file", content.encode()) if isinstance(content, str) else content
    return entries


def compare(expected, actual, **rules):
    return check_endup(tree(expected), Snapshot({"": FOLDER} | tree(actual)), Rules(**rules))


@pytest.fixture
def attempt(project, bubblewrap):
    return lambda files, script="true": project.attempt(bubblewrap, files, script)


def test_endup_shows_a_unified_diff_and_every_problem():
    check = compare({"a": "1\n2\n", "b": "", "d/e": ""}, {"a": "1\n3", "c": "", "d/e": FOLDER})
    assert check.summary == "a differs from what is expected (and 3 more)"
    assert check.detail.split("\n") == [
        "a differs from what is expected",
        *("--- expected/a", "+++ actual/a", "@@ -1,2 +1,2 @@", " 1", "-2", "+3"),
        "\\ No newline at end of file",
        *("b is missing", "d/e is a directory, not a file", "c should not exist"),
    ]


RUNS = Entry("file", mode=0o755)
PRIVATE = Entry("file", mode=0o600)


@pytest.mark.parametrize(
    ("rules", "expected", "right", "wrong"),
    [
        ({}, {"a": "x\n"}, {"a": "x\n"}, {"a": "x\r\n"}),
        ({}, {}, {}, {"d": FOLDER}),
        ({}, {"a": ""}, {"a": RUNS}, {"a": Entry("link", target="b")}),
        ({"ignore": "*.log"}, {"a.log": "1"}, {"d/b.log": ""}, {"b.txt": ""}),
        ({"allow_extra": "true"}, {"a": "1"}, {"a": "1", "d/b": ""}, {"a": "2"}),
        ({"allow_extra": ["tmp/"]}, {}, {"tmp/b": ""}, {"b": ""}),
        ({"any_line_order": "a"}, {"a": "1\n2\n"}, {"a": "2\n1"}, {"a": "2\n1\n1\n"}),
        ({"any_line_order": "a"}, {"b": "1\n2\n"}, {"b": "1\n2\n"}, {"b": "2\n1\n"}),
        ({"any_white_space": "true"}, {"a": "x y\n"}, {"a": "\n x\t y \r\n"}, {"a": "xy\n"}),
        ({"modes": True}, {"a": RUNS}, {"a": Entry("file", mode=0o700)}, {"a": ""}),
        ({"modes": {"a": "0600"}}, {"a": ""}, {"a": PRIVATE}, {"a": Entry("file", mode=0o4600)}),
        (
            {"json_by_value": "true"},
            {"a.json": '{"a": [100, "é"], "b": 0}', "b": "text"},
            {"a.json": '{"b":-0.0,"a":[1e2,"\\u00e9"]}', "b": "text"},
            {"a.json": '{"a": ["é", 100], "b": 0}', "b": "text"},
        ),
    ],
)
def test_each_rule_lets_through_only_what_it_says(rules, expected, right, wrong):
    assert compare(expected, right, **rules).summary == ""
    assert compare(expected, wrong, **rules).outcome == "failed"


@pytest.mark.parametrize(
    "wrong",
    [
        "[true]",
        '["1"]',
        "[1.00000000000000000000000000000001]",
        "1",
        "[1",
        "[" * 10**5,
        "[1e9999999]",
        '{"' + "k" * 10**6 + '": [' + "1," * 10**5 + "1]}",
        "[1]" + " " * 2**23,
    ],
    ids=lambda text: text[:9],
)
def test_json_by_value_is_strict_and_never_breaks(wrong):
    assert compare({"a": "[1]"}, {"a": wrong}, json_by_value="a").outcome == "failed"


def test_a_broken_expectation_is_an_error():
    assert compare({"a": "{"}, {"a": "{}"}, json_by_value="a").outcome == "error"
    assert compare({"a": ""}, {"a": ""}, modes={"b": "600"}).outcome == "error"


def test_a_diff_of_large_files_shows_the_difference():
    lines = b"".join(b"%d\n" % number for number in range(500_000))
    diff = unified_diff(lines, lines.replace(b"\n400000\n", b"\nwrong\n"), "a", "b")
    assert "-400000\n+wrong\n" in diff
    assert (
        unified_diff(b"\0ab", b"\0ac", "a", "b") == "binary files of 3 and 3 bytes differ at byte 3"
    )


def test_changes_are_listed():
    before, after = tree({"a": "1\n", "b": "", "m": ""}), tree({"a": "2\n", "c": "", "m": PRIVATE})
    changes = list_changes(Snapshot(before), Snapshot(after)).changes
    assert [(change.path, change.kind) for change in changes] == [
        *(("a", "changed"), ("b", "removed"), ("c", "added"), ("m", "changed"))
    ]
    assert changes[0].diff.endswith("-1\n+2")
    assert "mode 600" in changes[3].diff


def test_a_snapshot_reads_like_pathlib(box, tmp_path):
    script = """mkdir -p d/e; printf 'a\\r\\n' > d/e/f.txt; touch .h.txt; ln -s d/e dirlink
        ln -s ../e/f.txt d/e/near; ln -s nowhere dangling; ln -s loop loop; chmod 640 .h.txt"""
    box.run(script)
    subprocess.run(["sh", "-c", script], cwd=tmp_path, check=True)
    after = box.snapshot()
    for pattern in ("*", "**/*.txt", "d/*/*", "dirlink/*", "**"):
        found = {str(path.relative_to(after)) for path in after.glob(pattern)}
        assert found >= {str(p.relative_to(tmp_path)) for p in tmp_path.glob(pattern) if p.is_dir()}
        if pattern != "**":
            assert found == {str(path.relative_to(tmp_path)) for path in tmp_path.glob(pattern)}
    for name in ("d", "d/e/near", "dirlink/../e/f.txt", "dangling", "loop", "no", ".h.txt/x"):
        for ask in ("exists", "is_file", "is_dir", "is_symlink"):
            assert getattr(after / name, ask)() == getattr(tmp_path / name, ask)(), (name, ask)
    assert (after / "d/e/near").read_text() == "a\n"
    assert (after / "d/e/near").resolve() == after / "d/e/f.txt"
    assert (after / ".h.txt").stat().st_mode == (tmp_path / ".h.txt").stat().st_mode
    assert not (after / "../etc/passwd").exists()
    with pytest.raises(TypeError):
        Path(after)


# What the test does, when out.txt holds "junk", and whose fault that is.
BLAME = {
    "assert (after / 'out.txt').read_text() == '42'": "failed",
    "(after / 'absent').read_text()": "failed",
    "int((after / 'out.txt').read_text())": "failed",
    "json.loads((after / 'out.txt').read_text())": "failed",
    "re.search('x', (after / 'out.txt').read_text()).group()": "failed",
    "(after / 'out.txt').read_text().split()[3]": "failed",
    "tarfile.open(fileobj=(after / 'out.txt').open('rb'))": "failed",
    "sandbox.read_text('/etc/absent')": "failed",
    "sandbox.run('sleep 600', timeout=0.1)": "failed",
    "pytest.fail('no')": "failed",
    "(after / 'out.txt').read_text(); undefined": "error",
    "(after / 'out.txt').read_text(); import absent": "error",
    "(after / 'out.txt').read_text(); raise RuntimeError": "error",
    "after.exists(); after.read_txt()": "error",
    "after.exists(); json.lods('')": "error",
    "after.exists(); open(after / 'out.txt')": "error",
    "sandbox.run('true').returncod": "error",
    "(before / 'absent').read_text()": "error",
    "1 / 0": "error",
    "pytest.skip('later')": "error",
    "pytest.xfail('later')": "error",
    "sys.exit(0)": "error",
    "return False": "error",
    "yield": "error",
    "assert seed == 7 and (before / 'in').exists() and not (before / 'out.txt').exists()": "passed",
}


def test_every_check_is_kept_and_blamed_rightly(attempt):
    tests = "".join(
        f"def test_{number}(before, after, sandbox, seed):\n    {body}\n"
        for number, body in enumerate(BLAME)
    )
    files = {"validate.py": f"import json, re, sys, tarfile, pytest\n{tests}", "startup/in": ""}
    result = attempt(files, "printf junk > out.txt")
    assert dict(zip(BLAME, [check.outcome for check in result.checks], strict=True)) == BLAME
    assert result.outcome == "error"
    assert result.checks[0].detail.startswith(
        f"validate.py:3: in test_0\n    {next(iter(BLAME))}\nE   assert 'junk' == '42'"
    )
    assert result.checks[1].summary == "/workspace/absent: does not exist"


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"validate.py": "import absent\ndef test_a(): pass"}, "No module named 'absent'"),
        ({"validate.py": "import pytest\n@pytest.mark.skip\ndef test_a(): pass"}, "marks"),
        (
            {
                "validate.py": "def test_a():\n    while 1: pass",
                "challenge.yaml": "script_time: .2",
            },
            "ran past script_time",
        ),
        ({"validate.sh": "if then"}, "syntax error"),
        ({"validate.sh": "#!/usr/bin/absent\ntrue"}, "cannot be run"),
        ({"validate.sh": "true", "setup.sh": "echo oh >&2; exit 3"}, "setup.sh exited with 3: oh"),
        ({"validate.sh": "true", "setup.sh": "rm -r /workspace"}, "does not exist"),
        (
            {"validate.sh": "true", "setup.sh": "sleep 600", "challenge.yaml": "script_time: .2"},
            "setup.sh ran past script_time",
        ),
    ],
)
def test_a_broken_challenge_is_an_error(attempt, files, words):
    result = attempt(files)
    assert result.outcome == "error"
    assert words in result.reason


def test_the_script_gets_a_true_copy_and_says_what_is_wrong(project, engine):
    script = """stat -c '%a %u %h %Y' a; cat "$UNIXBENCH_BEFORE/in" "${0%/*}/private/p" /tmp/left
        echo "$UNIXBENCH_SEED $UNIXBENCH_ANSWER"; echo 'a is wrong' >&2; exit 3"""
    work = "rm in; touch -d @99 a; ln a b; chown 5 a; chmod 640 a; touch /tmp/left; echo '$(x)'"
    files = {"validate.sh": script, "startup/in": "first\n", "private/p": "hidden\n"}
    result = project.attempt(engine, files, work)
    assert result.reason == "validate.sh: exit code 3: a is wrong"
    assert result.checks[0].detail.split("\n") == [
        *("640 5 2 99", "first", "hidden", "cat: /tmp/left: No such file or directory"),
        *("7 $(x)", "a is wrong"),
    ]


@pytest.mark.parametrize("setup", ["chown ann theirs", "useradd -m ann; chown ann theirs"])
def test_an_ordinary_user_owns_startup_but_not_what_set_up_made(project, engine, setup):
    files = {
        "challenge.yaml": "user: ann",
        "startup/d/a": "",
        "startup/gone": "",
        "setup.sh": f"set -e; rm gone; touch roots theirs; {setup}",
        "validate.py": "def test_a(answer): assert answer == 'ann /home/ann ann ann root ann'",
    }
    work = "echo $(id -un) ~ $(stat -c %U . d/a roots theirs)"
    assert project.attempt(engine, files, work).reason == ""


def test_set_up_gets_the_seed_and_the_agent_does_not(attempt):
    files = {
        "setup.sh": "#!/usr/bin/env python3\nimport os\nopen(os.environ['UNIXBENCH_SEED'], 'w')"
    }
    assert attempt(files | {"endup/7": ""}, "env | grep SEED >> 7; true").reason == ""
