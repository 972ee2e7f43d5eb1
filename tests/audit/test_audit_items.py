"""The audit as pytest runs it, and what it costs."""

import re

import pytest
from audit_rig import SEEDED, checking
from projects import WRITE_42

from pytest_unixbench._audit.checks import MOST_DAMAGES, audit
from pytest_unixbench._formats.folder import read_challenge
from pytest_unixbench._sandboxes.engines import find_engine

BROKEN_ENGINE = """\
import pytest
from pytest_unixbench import SandboxError
from pytest_unixbench._sandboxes.engines import find_engine

@pytest.fixture(autouse=True)
def engine_dies(request, monkeypatch):
    def start(*_):
        raise SandboxError("the engine went away")
    if request.node.name == "good[wrong/41.sh]":
        monkeypatch.setattr(find_engine("bubblewrap"), "start", start)
"""


@pytest.mark.parametrize("workers", ["0", pytest.param("2", marks=pytest.mark.slow)])
def test_items_findings_and_engine_faults(project, bubblewrap, workers):
    scripts = {"wrong/41.sh": "echo 41 > out.txt", "alternatives/a.sh": "seq 42 42 > out.txt"}
    project.challenge("good", WRITE_42 | scripts)
    project.challenge("bare", WRITE_42 | {"solution.sh": None})
    project.write({"conftest.py": BROKEN_ENGINE})
    ran = project.pytest("--audit", "--sandbox", bubblewrap, "-n", workers, "-rA", "challenges")
    verdicts = {name: word for word, name in re.findall(r"(?m)^([A-Z]+) \S+::(\S+)", ran.stdout)}
    passing = ["nothing", "lazy", "cheating", "repeatable", "leaks"]
    assert verdicts == {
        **{f"{name}[{label}]": "PASSED" for name in ("good", "bare") for label in passing},
        **{f"good[{label}]": "PASSED" for label in ("solution", "alternatives/a.sh", "damage")},
        "good[wrong/41.sh]": "ERROR",
        "bare[solution]": "FAILED",
    }, ran.stdout
    assert "Mend: Add a solution.sh" in ran.stdout
    assert "the engine went away" in ran.stdout
    assert ran.returncode == 1
    assert not (project.path / "reports").exists()


@pytest.mark.parametrize(
    ("flags", "seeds"),
    [([], "0 1 2"), (["--attempts=2", "--challenge-seed=7"], "7 8")],
)
@pytest.mark.slow
def test_seeds(project, bubblewrap, flags, seeds):
    log = project.path / "seeds"
    validator = f"def test_it(seed):\n    print(seed, file=open({str(log)!r}, 'a'))\n"
    project.challenge(files=WRITE_42 | {"validate.py": validator})
    ran = project.pytest("--audit", "--sandbox", bubblewrap, "-k", "solution", *flags)
    assert ran.returncode == 0, ran.stdout
    assert log.read_text().split() == seeds.split()


@pytest.fixture
def starts(bubblewrap, monkeypatch):
    engine, calls = find_engine(bubblewrap), []
    start = engine.start
    monkeypatch.setattr(engine, "start", lambda *a: calls.append(a) or start(*a))
    return calls


def test_three_sandboxes_for_each_seed(project, bubblewrap, starts):
    challenge = read_challenge(project.challenge(files=SEEDED))
    assert audit(challenge, find_engine(bubblewrap), range(2)) == {}
    assert len(starts) == 6


def test_damage_is_bounded_and_reaches_the_odd_file_out(project, bubblewrap):
    log = project.path / "graded"
    files = {"solution.sh": "mkdir d; for n in {1..120}; do echo $n > d/$n; done; echo x > index\n"}
    files |= checking(
        f"open({str(log)!r}, 'a').write('.')",
        'all((after / f"d/{n}").read_text() == f"{n}\\n" for n in range(1, 121))',
    )
    found = audit(read_challenge(project.challenge(files=files)), find_engine(bubblewrap))
    assert list(found) == ["damage"]
    assert [" index " in finding.problem for finding in found["damage"]] == [True]
    assert len(log.read_text()) < MOST_DAMAGES + 20
