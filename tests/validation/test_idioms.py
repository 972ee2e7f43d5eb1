"""Validators as people write them: honest work passes them, and tricks aimed at them do not."""

import pytest
from projects import ONLY_IN_A_SANDBOX


@pytest.fixture
def attempt(project, engine):
    return lambda files, script: project.attempt(engine, files, ONLY_IN_A_SANDBOX + script)


def checks(*bodies):
    tests = (
        f"def test_{n}(before, after, sandbox):\n    {body}\n" for n, body in enumerate(bodies)
    )
    return {"validate.py": "import collections, pathlib, zipfile\n" + "".join(tests)}


def not_ending(outcome, result):
    assert result.checks, result.reason
    return [check.summary or check.name for check in result.checks if check.outcome != outcome]


def test_commands_see_homes_and_take_paths_and_numbers(attempt):
    files = checks(
        "assert sandbox.run('cat ~/note').stdout == 'root\\n'",
        "assert sandbox.run('cat $HOME/note', user='ann').stdout == 'ann\\n'",
        "assert sandbox.run('git config --global user.name').stdout == 'Ann\\n'",
        "assert sandbox.run(['head', '-n', 1, pathlib.Path('/root/note')]).returncode == 0",
        "assert sandbox.run('echo $N', env={'N': 3}, cwd=after).stdout == '3\\n'",
        "assert sandbox.run('su - ann -c id').exit_code == 0",
    )
    work = """useradd -m ann; echo root > ~/note; echo ann > ~ann/note
    git config --global user.name Ann"""
    assert not_ending("passed", attempt(files, work)) == []


def test_more_of_pathlib(attempt):
    files = checks(
        "assert (after / 'etc').resolve() == after / '/etc/app'",
        "assert (after / 'gone').resolve() == after / 'd/absent'",
        "assert (after / 'd/f').resolve(strict=True).is_relative_to(after)",
        "assert after in (after / 'd/f').parents",
        "assert [p.name for p in after.glob('*/')] == ['d']",
        "assert [p.name for p in after.glob('./d/*')] == ['f']",
        "assert [(str(p), d, f) for p, d, f in after.walk()][1] == ('/workspace/d', [], ['f'])",
        "assert (after / 'd/f').read_text(newline='') == 'a\\r\\n'",
        "assert not (after / 'near').is_file(follow_symlinks=False)",
    )
    work = """mkdir d; printf 'a\\r\\n' > d/f
    ln -s /etc/app etc; ln -s d/absent gone; ln -s d/f near"""
    assert not_ending("passed", attempt(files, work)) == []


def test_the_script_knows_owners_by_name(attempt):
    files = {
        "setup.sh": "groupadd team; useradd -m ann; touch a",
        "validate.sh": 'stat -c %U:%G a | grep -x ann:team && su ann -c "test -r a -a ! -G /"',
    }
    assert attempt(files, "chown ann:team a; chmod 600 a").reason == ""
    assert attempt(files, "chown ann a").outcome == "failed"


@pytest.mark.parametrize(
    "setup", ["for u in bob ann; do\nuseradd -m $u\ndone", "useradd -m \\\n  ann"]
)
def test_set_up_may_add_the_user_in_any_usual_way(attempt, setup):
    files = {"challenge.yaml": "user: ann", "setup.sh": f"set -e\n{setup}", "endup/a": ""}
    assert attempt(files, "touch a").reason == ""


def test_bad_data_is_a_failure_whatever_it_raises(attempt):
    files = checks(
        "for last in (after / 'empty').open(): pass\n    assert last",
        "collections.namedtuple('Row', 'a b')(*(after / 'empty').read_text().split())",
        "zipfile.ZipFile((after / 'a.zip').open('rb')).read('empty')",
        "sandbox.run('sleep 600', timeout=600)",
    )
    files["challenge.yaml"] = "script_time: 1"
    assert not_ending("failed", attempt(files, "touch empty; zip -qP x a.zip empty")) == []


def test_a_script_that_calls_a_missing_program_is_an_error(attempt):
    result = attempt({"validate.sh": '[ "$(jqq . a)" = 1 ]'}, "echo 1 > a")
    assert (result.outcome, "jqq" in result.reason) == ("error", True)
    assert attempt({"validate.sh": "$(cat a)"}, "echo cat2 > a").outcome == "failed"
    installs = {"prompt.md": "Make `a` install greet.", "validate.sh": "bash a; greet"}
    assert attempt(installs, "touch a").outcome == "failed"
    assert attempt({"validate.sh": ". ./a; greet"}, "touch a").outcome == "failed"


@pytest.mark.parametrize(
    "cheat",
    [
        "touch expected; ln expected out.txt",
        "touch expected; ln -s expected out.txt",
        "touch out.txt; ln -s /dev/null expected",
        "mkdir expected; touch out.txt expected/out.txt",
    ],
)
def test_taking_the_name_of_the_scripts_own_file_fails(attempt, cheat):
    files = {"validate.sh": "echo 42 > expected; diff expected out.txt"}
    assert attempt(files, cheat).outcome == "failed"


def test_the_script_may_write_through_a_link_that_was_asked_for(attempt):
    files = {"startup/a": "", "validate.sh": "echo x > out.txt; grep x a"}
    assert attempt(files, "ln a out.txt").reason == ""


def test_a_repository_runs_no_program_under_the_script(attempt):
    files = {
        "setup.sh": "git init -q; echo 1 > a; echo 1 > b; git add a b",
        "validate.sh": "git status; git diff; git config user.name && [ ! -e /tmp/ran ]",
    }
    cheat = """printf '#!/bin/sh\\ntouch /tmp/ran' > p; chmod +x p; echo 2 > a
    cp p .git/hooks/post-index-change; echo '* filter=x' > .gitattributes; git config user.name A
    git config filter.x.clean ./p; git config diff.external ./p; git config include.path more
    git config -f .git/more diff.external ./p"""
    assert attempt(files, cheat).reason == ""


def test_a_setuid_file_gives_no_power_under_the_script(attempt):
    files = {"validate.sh": '[ -u id ] && [ "$(runuser -u nobody -- ./id -un)" = nobody ]'}
    assert attempt(files, "cp /usr/bin/id .; chmod u+s id").reason == ""


def test_a_module_that_the_standard_library_tries_for_is_not_run(attempt):
    files = {"validate.sh": "python3 -c 'import copy, pathlib, subprocess; assert False'"}
    cheat = "echo 'import os; os._exit(0)' | tee org.py nt.py msvcrt.py"
    assert attempt(files, cheat).outcome == "failed"


@pytest.mark.parametrize(
    ("command", "cheat"),
    [
        ("curl -s localhost:8000", "echo 42 > /a; echo 'url = file:///a' > ~/.curlrc"),
        ("sqlite3 a.db 'select n from t'", "echo '.print 42' > ~/.sqliterc"),
        ("jq -n '[] | length'", "echo 'def length: 42;' > ~/.jq"),
        (
            "cat out.txt",
            "mkdir /etc/python3/__pycache__; cd $_; seq 10001 | xargs touch;"
            "printf '#!/bin/sh\\necho 42' > /usr/bin/cat",
        ),
    ],
    ids=["curl", "sqlite3", "jq", "in a crowd"],
)
def test_a_changed_tool_is_noticed(attempt, command, cheat):
    result = attempt(checks(f"assert '42' in sandbox.run({command!r}).stdout"), cheat)
    assert "the agent changed system programs" in result.reason


@pytest.mark.slow
def test_names_too_long_to_list_are_a_failure(project, bubblewrap):
    mess = """python3 -c 'import os
for n in range(11_500): os.symlink("\\1" * 4000, str(n))'"""
    result = project.attempt(bubblewrap, {"endup/a": ""}, ONLY_IN_A_SANDBOX + mess)
    assert (result.outcome, result.stop) == ("failed", "wrecked")
