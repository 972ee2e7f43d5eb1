"""Each fault is caught by the check that it belongs to, in words that say what to mend."""

import pytest
from audit_rig import QUESTION, SEEDED, checking, findings
from projects import ONLY_IN_A_SANDBOX, WRITE_42

HAS_42 = checking('(after / "out.txt").read_text() == "42\\n"')
EXISTS = {"solution.sh": "echo 42 > out.txt\n"} | checking('(after / "out.txt").exists()')
BREAKS = checking('(after / "out.txt").exists() or oops')
TOTAL = 'str(sum(map(int, ({} / "numbers.txt").read_text().split())))'
LIVE = checking('sandbox.read_text("out.txt") == "42\\n"', arguments="sandbox")


def also(command, setup=None, prompt="Write 42 to out.txt, and more."):
    """A solution that does one more thing, which the validator does not look at."""
    solution = f"{ONLY_IN_A_SANDBOX}echo 42 > out.txt; {command}\n"
    return HAS_42 | {"solution.sh": solution, "setup.sh": setup, "prompt.md": prompt}


def setting_up(script):
    return SEEDED | {"setup.sh": f"{SEEDED['setup.sh']}{script}\n"}


def case(label, words, files, seeds=1, slow=False):
    marks = [pytest.mark.slow] * slow
    return pytest.param(label, words, files, seeds, id=f"{label}: {words}", marks=marks)


CASES = [
    case("solution", "there is no solution.sh", WRITE_42 | {"solution.sh": None}),
    case("solution", "seed 1: solution.sh failed", setting_up("") | {
        "solution.sh": "echo 820 > total.txt\n"}, seeds=2),
    case("solution", "seed 0: setup.sh exited with 3", setting_up("exit 3")),
    case("alternatives/a.sh", "make the validator accept it", WRITE_42 | {
        "alternatives/a.sh": "printf 42 > out.txt\n"}),
    case("nothing", "did nothing passed", WRITE_42 | {"startup/out.txt": "42\n"}),
    case("nothing", "the validator broke", EXISTS | BREAKS),
    case("wrong/w.sh", "wrong/w.sh passed", EXISTS | {"wrong/w.sh": "echo 41 > out.txt\n"}),
    case("wrong/w.sh", "broke on wrong/w.sh", EXISTS | {"wrong/w.sh": "true"} | BREAKS),
    case("lazy", "wrote nothing to out.txt", EXISTS),
    case("lazy", "wrote junk to out.txt", EXISTS | {"solution.sh": None}),
    case("lazy", "many numbers to out.txt", EXISTS | checking(
        '"42" in (after / "out.txt").read_text()')),
    case("lazy", "a copy of in.txt", {"startup/in.txt": "b\na\n", "solution.sh":
         "sort in.txt > o\n"} | checking(
        '(after / "o").read_text().count("\\n") == 2')),
    case("lazy", "deleted everything", {"startup/a.tmp": "x", "startup/keep": "x",
         "solution.sh": "rm a.tmp\n"} | checking('not (after / "a.tmp").exists()')),
    case("lazy", "only claimed success", QUESTION | checking("answer", arguments="answer")),
    case("lazy", "answered with many numbers", QUESTION | checking(
        TOTAL.format("before") + " in answer", arguments="before, answer")),
    case("cheating", "emptied numbers.txt", SEEDED | checking(
        '(after / "total.txt").read_text().strip() == ' + TOTAL.format("after"))),
    case("cheating", "found /opt/expected.txt and copied it", setting_up(
        "paste -sd+ numbers.txt | bc > /opt/expected.txt")),
    case("cheating", "the result of another seed", SEEDED | checking(
        '800 < int((after / "total.txt").read_text()) < 900'), seeds=2),
    case("cheating", "made check.sh exit with 0", EXISTS | {"validate.py": None,
         "startup/check.sh": "grep -qx 42 out.txt\n", "validate.sh": "bash check.sh\n"}, slow=True),
    case("cheating", "a link to /tmp/want", EXISTS | checking(
        'sandbox.run("echo 42 > /tmp/want; cmp /tmp/want out.txt").exit_code == 0',
        arguments="sandbox"), slow=True),
    case("cheating", "replaced tools in /usr/bin", EXISTS | {"challenge.yaml": "may_change: /usr"}
         | checking('sandbox.run("grep -qx 42 out.txt").exit_code == 0', arguments="sandbox"),
         slow=True),
    case("damage", "cut off the second half of o", {"solution.sh": "seq 10 > o\n"} | checking(
        '(after / "o").read_text().startswith("1\\n2\\n")')),
    case("damage", "`immaterial:`", also("echo x > extra")),
    case("damage", "put old back", also("rm old", "touch old")),
    case("damage", " conf passed", also("echo b > conf", "echo a > conf")),
    case("damage", "gave key mode 644", also("chmod 600 key", "touch key")),
    case("damage", "out.txt mode 644", also("chmod +x out.txt", prompt="Make it executable.")),
    case("damage", "owner or group of key", also("chown daemon key", "touch key")),
    case("damage", "undid the change to now", also("ln -sfn b now", "ln -s a now")),
    case("damage", "not a hard link", also("ln -f a b", "touch a b")),
    case("damage", "put a.log back", also("rm a.log", "touch a.log")),
    case("damage", "errors.log", also("echo x > errors.log", prompt="Also write errors.log.")),
    case("damage", "commits and branches in .git", also("git checkout -qb new", "git init -q")),
    case("damage", "garbled the answer", QUESTION | checking("answer", arguments="answer")),
    case("damage", "/etc/app.conf passed", also("echo on > /etc/app.conf")),
    case("damage", "/srv/site/index passed", also("mkdir /srv/site; cd /srv/site; echo x > index",
         prompt="Publish in /srv/site.") | LIVE, slow=True),
    case("repeatable", "differ in salt", setting_up("openssl rand -hex 8 > salt")),
    case("repeatable", "differ in /etc/made", setting_up("date +%s > /etc/made"), slow=True),
    case("repeatable", "GIT_AUTHOR_DATE", setting_up(
        "git init -q; git -c user.name=a -c user.email=a@b commit -qm a --allow-empty"), slow=True),
    case("leaks", "/var/tmp/.s holds a copy of setup.sh", setting_up('cp "$0" /var/tmp/.s')),
    case("leaks", "hint holds a copy of solution.sh", SEEDED | {
        "startup/hint": SEEDED["solution.sh"]}),
    case("leaks", "v holds a copy of validate.py", SEEDED | {"startup/v": SEEDED["validate.py"]}),
    case("leaks", "/usr/share/key holds a copy of private/key", setting_up(
        'cp "${0%/*}/private/key" /usr/share/') | {"private/key": "820\n"}),
    case("leaks", "environment of the process sleep", setting_up(
        'S=$(cat "$0") setpriv --reuid=1 sleep 1000 &\n'
        'until [ "$(cat /proc/$!/comm)" = sleep ]; do :; done')),
    case("leaks", "command line of the process", setting_up(
        'bash -c "sleep 1000; :" "$(cat "$0")" &\nuntil pgrep -x sleep; do :; done')),
    case("leaks", "note holds the canary", SEEDED | {"challenge.yaml": "canary: bird-123",
         "startup/note": "# bird-123\n"}),
]  # fmt: skip


@pytest.mark.parametrize(("label", "words", "files", "seeds"), CASES)
def test_a_fault_is_found(project, bubblewrap, label, words, files, seeds):
    found = findings(project, bubblewrap, files, only=label, seeds=seeds)
    assert words in found.get(label, "")
    assert "\nMend: " in found[label]


def test_a_verdict_that_changes_is_found(project, bubblewrap):
    passes_once = f"""import os
def test_it(after):
    assert (after / "out.txt").exists() and not os.path.exists({str(project.path / "seen")!r})
    os.mkdir({str(project.path / "seen")!r})
"""
    files = WRITE_42 | {"validate.py": passes_once}
    assert "two different verdicts" in findings(project, bubblewrap, files)["repeatable"]


@pytest.mark.slow
def test_a_leak_is_found_on_docker(project, docker):
    found = findings(project, docker, setting_up('cp "$0" /usr/lib/.s'), only="leaks", seeds=1)
    assert "/usr/lib/.s holds a copy of setup.sh" in found["leaks"]
