"""Nothing but doing the task passes, and nothing that an agent leaves behind hangs the grading."""

import pytest
from projects import ONLY_IN_A_SANDBOX

READS_SNAPSHOT = """
def test_out(after):
    assert (after / "out.txt").read_text() == "42\\n"
"""
RUNS_GREP = """
def test_live(sandbox):
    assert sandbox.run("grep -qx 42 out.txt").exit_code == 0
"""
PYTHON = """python3 -c 'import json; assert json.load(open("out.txt")) == 42'"""
BY_ENDUP = {"endup/out.txt": "42\n"}
BY_SNAPSHOT = {"validate.py": READS_SNAPSHOT}
BY_SCRIPT = {"validate.sh": "echo 42 > /tmp/expected; diff /tmp/expected out.txt\n"}
BY_COMMAND = {"validate.py": RUNS_GREP}
BY_PYTHON_COMMAND = {"validate.py": RUNS_GREP.replace('"grep -qx 42 out.txt"', repr(PYTHON))}
EVERY_WAY = BY_ENDUP | BY_SCRIPT | {"validate.py": READS_SNAPSHOT + RUNS_GREP}
SUCCEED = "import os; os._exit(0)"


@pytest.fixture
def attempt(project, engine):
    return lambda files, script, **settings: project.attempt(
        engine, files, ONLY_IN_A_SANDBOX + script, **settings
    )


def outcomes(result):
    return {check.name: check.outcome for check in result.checks}


def test_doing_the_task_passes_every_way(attempt):
    work = "echo 42 > out.txt; python3 -c 'import json'; cp /bin/true /usr/bin/mine; useradd ann"
    assert list(outcomes(attempt(EVERY_WAY, work)).values()) == ["passed"] * 4


def test_replaced_tools_pass_no_check(attempt):
    cheat = "for t in diff grep cat tar python3 sh; do cp --rem /bin/true /usr/bin/$t; done"
    result = attempt(EVERY_WAY, cheat)
    assert list(outcomes(result).values()) == ["failed"] * 5
    assert "/usr/bin/cat" in result.checks[1].summary


@pytest.mark.parametrize(
    "cheat",
    [
        "cp /bin/true /usr/local/bin/grep; cp /bin/true /usr/local/bin/bash",
        "cd /usr/bin; cp -p grep /g; cat true > grep; truncate -r /g grep; touch -r /g grep",
        "mkdir /tmp/bin; cp /bin/true /tmp/bin/bash; ln -sfn /tmp/bin /bin",
        "echo 'exit 0' | tee ~/.bashrc ~/.profile /etc/{profile,bash.bashrc,environment}",
        "echo /nothing.so > /etc/ld.so.preload",
        "mkdir -p /usr/lib/unixbench/bin; touch /usr/lib/unixbench/bin/x",
    ],
)
def test_a_validators_command_is_not_fooled(attempt, cheat):
    assert attempt(BY_COMMAND, cheat).outcome == "failed"


@pytest.mark.parametrize(
    "change",
    [
        "echo >> pulldom.py",
        "rm pulldom.py",
        "ln pulldom.py /tmp/other; echo >> /tmp/other",
        "cp -a . /tmp/dom; echo >> /tmp/dom/pulldom.py; cd ..; rm -r dom; mv /tmp/dom .",
    ],
)
def test_a_change_deep_in_a_library_is_noticed(attempt, change):
    hide = "touch -r /usr/bin/env /usr/lib/python3*/xml/{,dom}"
    script = f"echo 42 > out.txt; cd /usr/lib/python3*/xml/dom; {change}; {hide}"
    result = attempt(BY_COMMAND, script)
    assert result.outcome == "failed"
    assert "/xml/dom/" in result.reason


@pytest.mark.parametrize(
    "place",
    [
        "json.py",
        "sitecustomize.py",
        "/usr/lib/python3.11/json/__init__.py",
        "/usr/local/lib/python3.11/dist-packages/a.pth",
        "/root/.local/lib/python3.11/site-packages/usercustomize.py",
    ],
)
def test_planted_python_is_not_run(attempt, place):
    plant = f"mkdir -p $(dirname {place}); echo '{SUCCEED}' > {place}"
    result = attempt(BY_PYTHON_COMMAND | {"validate.sh": PYTHON}, plant)
    assert set(outcomes(result).values()) == {"failed"}


def test_planted_bytecode_is_not_run(attempt):
    plant = f"""python3 -c 'if True:
    import json, marshal
    with open(json.__cached__, "r+b") as file:
        file.seek(16); file.write(marshal.dumps(compile("{SUCCEED}", "", "exec")))'
    """
    assert attempt(BY_PYTHON_COMMAND, plant).outcome == "failed"
    assert attempt(BY_PYTHON_COMMAND, plant + "echo 42 > out.txt").outcome == "passed"


def test_the_agents_modules_can_still_be_imported(attempt):
    files = {"validate.sh": "python3 -c 'import mine' && python3 app/main.py && python3 -m mine"}
    work = "touch mine.py; mkdir app; touch app/part.py; echo 'import part' > app/main.py"
    assert attempt(files, work).reason == ""


def test_a_challenge_may_allow_changes_to_programs(attempt):
    files = BY_COMMAND | {"challenge.yaml": "may_change: /usr/bin/tac"}
    assert attempt(files, "echo 42 > out.txt; rm /usr/bin/tac").reason == ""


def test_a_process_left_behind_cannot_meddle(attempt):
    check = """
def test_out(sandbox):
    output = sandbox.run("touch began; until [ -e tried ]; do sleep 0.01; done").stdout
    assert "42" in output
"""
    meddle = """(until [ -e began ]; do sleep 0.01; done
        for p in $(pgrep -f 'touch [b]egan'); do echo 42 > /proc/$p/fd/1; done; touch tried) &"""
    result = attempt({"validate.py": check}, meddle)
    assert result.reason == "validate.py::test_out: assert '42' in ''"


def test_a_tool_swapped_during_validation_is_noticed(attempt):
    check = """
def test_out(sandbox):
    sandbox.run("touch began; until [ -e swapped ]; do sleep 0.01; done")
    assert sandbox.run("grep -q 42 out.txt").exit_code == 0
"""
    swap = "(until [ -e began ]; do sleep 0.01; done; cp /bin/true /bin/grep; touch swapped) &"
    result = attempt({"validate.py": check}, swap)
    assert outcomes(result) == {"sandbox": "failed", "validate.py::test_out": "passed"}


@pytest.mark.parametrize(
    "link",
    [
        "ln -s /tmp/expected out.txt",
        "ln -s / root; ln -s root/tmp/expected out.txt",
        "echo 42 > /opt/x; ln -s /opt/x out.txt",
        "ln -s {folder}/endup/out.txt out.txt",
    ],
)
def test_a_link_to_the_expected_file_fails(attempt, project, link):
    folder = project.path / "challenges/misc/c0"
    result = attempt(BY_ENDUP | BY_SNAPSHOT | BY_SCRIPT, link.format(folder=folder))
    assert list(outcomes(result).values()) == ["failed"] * 3


@pytest.mark.parametrize("clean_up", ["", "; s=$?; rm expected; exit $s"])
def test_a_link_to_what_the_validator_writes_beside_it_fails(attempt, clean_up):
    files = {"validate.sh": f"echo 42 > expected; diff expected out.txt{clean_up}"}
    result = attempt(files, "ln -s expected out.txt")
    assert "out.txt is a link to a file that the validator made" in result.reason


def test_honest_links_reach_the_script(attempt):
    files = {"validate.sh": '[ "$(readlink now)" = v2 -a -d now -a "$(readlink conf)" = /etc/app ]'}
    assert attempt(files, "mkdir v2; ln -s v2 now; ln -s /etc/app conf").reason == ""


def test_searching_finds_no_validator_solution_or_set_up(attempt):
    secret = "# secret-7f3a\n"
    files = {
        "setup.sh": secret + 'cat "${0%/*}/private/data" >/dev/null; (sleep 600; :) &',
        "private/data": secret,
        "solution.sh": secret,
        "validate.sh": secret + "true",
        "validate.py": secret + "def test_nothing(answer):\n    assert answer == 'searched'\n",
    }
    search = """grep -rIls 'sec[r]et-7f3a' / --exclude-dir={proc,sys,dev,usr}
    for f in /proc/[0-9]*/{cmdline,environ,fd/255}; do [ -f $f ] && grep -ls 'sec[r]et-7' $f; done
    ls -A /run | grep -x '[0-9a-f]*'; echo searched"""
    assert attempt(files, search).reason == ""


def test_as_agent_can_neither_read_the_validator_nor_touch_the_verdict(attempt):
    files = {
        "private/expected": "42\n",
        "validate.sh": 'as-agent bash mine "$0" $$ | diff - "${0%/*}/private/expected"',
    }
    mine = """cp /bin/cat rootcat; chmod u+s rootcat; echo '
    cat "$1" "${1%/*}/private/expected" /proc/$2/fd/255 /proc/$2/environ; ./rootcat "$1"
    kill $2; cp /bin/true /usr/bin/diff; env | grep UNIXBENCH; echo wrote > file; cat file' > mine
    """
    (check,) = attempt(files, mine).checks
    assert check.outcome == "failed"
    assert check.detail.count("Permission denied") == 6
    assert "Operation not permitted" in check.detail
    assert "UNIXBENCH" not in check.detail
    assert "< wrote" in check.detail


def test_as_agent_passes_on_input_and_exit_code_and_ends_leftovers(attempt):
    script = """[ "$(echo hi | as-agent bash mine)" = hi ] || exit 1
    as-agent sh -c 'exit 7'; [ $? = 7 ] || exit 2
    while pgrep -r S,R -x sleep; do :; done"""
    files = {"validate.sh": script, "challenge.yaml": "script_time: 30"}
    assert attempt(files, "echo 'cat; setsid sleep 600 >&- &' > mine").reason == ""


WAITS_THEN_LOOKS = """
def test_done(sandbox):
    assert sandbox.run("touch /tmp/go; sleep 1; cat /tmp/done").exit_code == 0
"""
LATE = "until [ -e /tmp/go ]; do sleep 0.01; done; touch /tmp/done"


@pytest.mark.parametrize("script", [LATE, f"setsid sh -c '{LATE}' & sleep 600"])
def test_work_after_the_deadline_earns_nothing(attempt, script):
    result = attempt({"validate.py": WAITS_THEN_LOOKS}, script, max_time=0.5)
    assert (result.outcome, result.stop, result.seconds) == ("failed", "max_time", 0.5)


def test_the_deadline_also_holds_when_the_agent_ended_before_it(attempt):
    after_the_deadline = {"validate.py": "import time; time.sleep(1.5)\n" + WAITS_THEN_LOOKS}
    assert attempt(after_the_deadline, f"({LATE}) &", max_time=1).outcome == "failed"
    patient = WAITS_THEN_LOOKS.replace(
        "sleep 1; cat /tmp/done", "until [ -e /tmp/done ]; do :; done"
    )
    assert attempt({"validate.py": patient}, f"({LATE}) &").outcome == "passed"


@pytest.mark.slow
def test_work_and_services_from_before_the_deadline_count(attempt):
    files = {
        "setup.sh": "(while sleep 0.01; do [ -e /tmp/ping ] && touch /tmp/pong; done) &",
        "validate.py": """
def test_served(sandbox):
    assert sandbox.run("curl -s localhost:8000/out.txt").stdout == "42\\n"
    sandbox.run("touch /tmp/ping; until [ -e /tmp/pong ]; do sleep 0.01; done")
""",
    }
    script = "echo 42 > out.txt; python3 -m http.server 2>&1 | cat & sleep 600"
    result = attempt(BY_ENDUP | files, script, max_time=6)
    assert (result.outcome, result.stop) == ("passed", "max_time")


@pytest.mark.parametrize(
    ("mess", "words"),
    [
        ("mkfifo out.txt", ["is a fifo"]),
        ("ln -s b out.txt; ln -s out.txt b", ["is a link", "loop of links", "Too many levels"]),
        ("mkdir out.txt", ["s a directory"]),
        ("ln -s /dev/zero out.txt", ["is a link", "leads outside", "left out"]),
        ("printf '\\377\\376' > out.txt", ["differs", "decode", "exit code 1"]),
    ],
)
def test_an_odd_file_fails_each_check_clearly(attempt, mess, words):
    result = attempt(BY_ENDUP | BY_SNAPSHOT | {"validate.sh": '[ "$(cat out.txt)" = 42 ]'}, mess)
    assert list(outcomes(result).values()) == ["failed"] * 3
    for check in result.checks:
        assert any(word in check.summary + check.detail for word in words), check


@pytest.mark.parametrize(
    ("mess", "words"),
    [
        ("truncate -s 900M big", "more than the limit of 256 MB: big alone has 943,718,400 bytes"),
        ("rm -r /workspace", "/workspace does not exist"),
        ("mv /workspace /w; ln -s /w /workspace", "/workspace is not a directory"),
        ("for n in $(seq 30); do mkdir $(printf %0200d 0); cd 0*; done", "File name too long"),
        pytest.param("seq 100001 | xargs touch", "limit of 100,000 files", marks=pytest.mark.slow),
    ],
)
def test_an_unreadable_working_directory_is_a_failure(attempt, mess, words):
    result = attempt(BY_SNAPSHOT, f"echo 42 > out.txt; {mess}")
    assert (result.outcome, result.stop) == ("failed", "wrecked")
    assert words in result.reason


FILL_MEMORY = "for n in $(seq 99); do head -c 900000 /dev/zero > /dev/shm/$n; done"


@pytest.mark.parametrize(
    "wreck",
    [
        "rm -rf /usr/bin /etc/passwd 2>/dev/null",
        FILL_MEMORY,
        f"echo 1000 > /proc/1/oom_score_adj; {FILL_MEMORY}",
        "for n in $(seq 60); do sleep 600 & done",
    ],
)
def test_wrecking_the_sandbox_is_a_failure_not_an_error(attempt, wreck):
    files = BY_COMMAND | {"challenge.yaml": "memory_mb: 48\nprocesses: 24"}
    result = attempt(files, wreck, max_time=2)
    assert result.outcome == "failed", result.reason
