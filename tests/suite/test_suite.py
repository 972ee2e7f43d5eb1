"""The bundled challenges keep to their standard. scripts/audit checks them all."""

import subprocess
import sys
from collections import Counter
from hashlib import sha256
from pathlib import Path

import pytest
from projects import finish

from pytest_unixbench._formats.folder import read_challenge

ROOT = Path(__file__).parent.parent.parent
FOLDERS = sorted(path.parent for path in ROOT.glob("challenges/*/*/prompt.md"))
CANARY = "unixbench-canary-6f1d3c52-9b7e-4a08-8c41-d2e5a7b09f63"


@pytest.fixture(scope="module")
def challenges():
    return [read_challenge(folder) for folder in FOLDERS]


def test_the_range(challenges):
    categories = Counter(challenge.category for challenge in challenges)
    tiers = Counter(challenge.metadata.difficulty for challenge in challenges)
    assert len(challenges) - sum(map(categories.get, ("desktop", "generated", "workspace"))) >= 160
    assert len(categories) >= 15
    assert min(categories.values()) >= 8
    assert tiers.keys() == {"easy", "medium", "hard"}
    assert sum("smoke" in challenge.metadata.tags for challenge in challenges) == 5


def test_the_desktop_challenges(challenges):
    visual = [challenge for challenge in challenges if challenge.metadata.visual]
    assert {challenge.category for challenge in visual} == {"desktop"}
    assert len(visual) >= 25
    assert {each.metadata.image for each in visual} == {"desktop", "office", "gimp", "vscode"}
    assert sum("several-programs" in each.metadata.tags for each in visual) >= 8
    assert all("gui " in challenge.solution for challenge in visual)


def test_the_workspace_challenges(challenges):
    ours = [challenge for challenge in challenges if challenge.metadata.google]
    assert {challenge.category for challenge in ours} == {"workspace"}
    assert len(ours) >= 20
    assert sum("several-services" in each.metadata.tags for each in ours) >= 8


def shortcomings(challenge):
    facts = challenge.metadata
    is_seeded = (
        challenge.setup or "seed" in f"{challenge.validate_py}{challenge.validate_sh}".lower()
    )
    demands = {
        "a title": facts.title,
        "the canary": facts.canary == CANARY,
        "its writer": facts.provenance["written_by"] == "model",
        "a blind try": facts.provenance.get("blind_tries"),
        "a solution": challenge.solution,
        "no network": not facts.network,
        "the tag `question` on a question alone": challenge.is_question
        == ("question" in facts.tags),
        "a seed": facts.difficulty == "easy" or is_seeded,
        "two near misses": facts.difficulty == "easy" or len(challenge.wrong) >= 2,
    }
    return [demand for demand, is_met in demands.items() if not is_met]


def test_each_has_what_the_standard_asks(challenges):
    assert {each.name: lacks for each in challenges if (lacks := shortcomings(each))} == {}


def test_the_catalogue_is_current():
    written = subprocess.check_output([sys.executable, ROOT / "scripts/catalogue"], text=True)
    assert written == (ROOT / "docs/catalogue.md").read_text(), "run scripts/catalogue"


def audit(project, *arguments):
    options = [
        "--audit",
        "--sandbox=bubblewrap",
        "-n2",
        "--dist=loadfile",
        "-p",
        "no:cacheprovider",
    ]
    ran = finish(project.start_pytest(*arguments, *options), timeout=1200)
    assert ran.returncode == 0, ran.stdout


def drawn(challenges, count, where):
    """All would take hours. The draw changes whenever any challenge does."""
    turn = "".join(challenge.digest for challenge in challenges)
    folders = [challenge.folder for challenge in challenges if where(challenge.metadata)]
    return sorted(folders, key=lambda path: sha256(f"{path.name}{turn}".encode()).digest())[:count]


def is_quick(facts):
    """Another image takes minutes to build, and a hard challenge can take them to check."""
    return facts.image == "base" and facts.difficulty != "hard"


@pytest.mark.parametrize(
    "where",
    [
        pytest.param(is_quick, marks=pytest.mark.slow, id="quick"),
        pytest.param(lambda f: not is_quick(f) and not f.visual, marks=pytest.mark.long, id="rest"),
    ],
)
def test_solutions_pass_and_doing_nothing_fails(project, bubblewrap, challenges, where):
    audit(project, *drawn(challenges, 20, where), "--attempts=1", "-k", "[solution] or [nothing]")


@pytest.mark.slow
def test_the_whole_audit(project, bubblewrap, challenges):
    audit(project, *drawn(challenges, 3, is_quick), "--attempts=2")


@pytest.mark.slow
def test_workspace_solutions_pass_and_doing_nothing_fails(project, google_image, challenges):
    some = drawn(challenges, 5, lambda facts: facts.google)
    audit(project, *some, "--attempts=1", "-k", "[solution] or [nothing]")


@pytest.mark.slow
def test_desktop_solutions_pass_and_doing_nothing_fails(project, desktop, challenges):
    """On the smallest image: the others take minutes to build. scripts/check-desktop has all."""
    some = drawn(challenges, 2, lambda facts: facts.image == "desktop")
    audit(project, *some, "--attempts=1", "-k", "[solution] or [nothing]")
