"""The plugin loads into every pytest run on the machine, and must go unnoticed there."""

import textwrap

import pytest

OWNS = """
def pytest_addoption(parser):
    parser.addoption("--{}", default="theirs")
"""
CONFTEST = """
import pytest

@pytest.fixture
def sandbox():
    return "their sandbox"

@pytest.fixture
def agent():
    return "their agent"
"""
TESTS = """
import sys

def test_options(request):
    assert request.config.getoption("--model") == "resnet"
    assert request.config.getoption("--resume") == "epoch-3"

def test_fixtures(sandbox, agent, request):
    assert (sandbox, agent) == ("their sandbox", "their agent")
    assert not request.config.pluginmanager.has_plugin("unixbench-fixtures")

def test_nothing_heavy_is_imported():
    heavy = {"openai", "docker", "pydantic", "yaml", "pexpect", "pyte", "rich", "filelock"}
    assert not heavy & set(sys.modules)
    assert "pytest_unixbench.plugin" in sys.modules
    assert "pytest_unixbench.plugin.worker" not in sys.modules
"""
DEEP = """
def test_late_option(request):
    assert request.config.getoption("--budget") == "theirs"
"""
THEIR_FLAGS = ("-p", "their_plugin", "--model=resnet", "--resume", "epoch-3")
ONLY_OURS = ("--disable-plugin-autoload", "-p", "pytest_unixbench.plugin")


@pytest.fixture
def theirs(project):
    project.write(
        {
            "pytest.ini": "[pytest]\nfilterwarnings = error\naddopts = --strict-config",
            "their_plugin.py": OWNS.format("model"),
            "conftest.py": CONFTEST + OWNS.format("resume"),
            "challenge.yml": "name: a CTF\nflags: [x]\n",
            "validate.py": "print('checks the CTF')\n",
            "tests/test_theirs.py": TESTS,
            "src/deep/er/conftest.py": OWNS.format("budget"),
            "src/deep/er/test_deep.py": DEEP,
            "challenges/pwn/challenge.yml": "name: pwn\n",
            "challenges/pwn/test_pwn.py": "def test_pwn(): assert True",
            "build/test_stale.py": "assert False",
            "tmp/.keep": "",
        }
    )
    return project


@pytest.mark.parametrize(
    "flags",
    [
        pytest.param((*ONLY_OURS, "-p", "no:cacheprovider"), id="alone"),
        pytest.param(("-p", "no:xdist", "-p", "no:html"), id="installed", marks=pytest.mark.slow),
        pytest.param((*ONLY_OURS, "-p", "xdist.plugin", "-n2"), id="xdist", marks=pytest.mark.slow),
    ],
)
def test_their_options_fixtures_and_files_stay_theirs(theirs, flags):
    run = theirs.pytest(*flags, *THEIR_FLAGS, env={"TMPDIR": str(theirs.path / "tmp")})
    assert run.returncode == 0, run.stdout
    assert " 5 passed in " in run.stdout
    assert not [*theirs.path.glob("reports"), *theirs.path.glob("tmp/unixbench*")]


def test_help_lists_the_flags_that_are_free(theirs):
    run = theirs.pytest("-p", "their_plugin", "--help")
    assert run.returncode == 0, run.stdout
    ours = run.stdout.partition("--unixbench-NAME")[2].partition("\n\n")[0]
    assert "--api-base" in ours
    assert "--model" not in ours
    assert "unixbench_max_steps" in run.stdout


def test_the_long_name_works_where_the_short_one_is_taken(theirs):
    theirs.challenge(category="x")
    flags = (*ONLY_OURS, *THEIR_FLAGS, "--unixbench-model=ours", "challenges/x")
    run = theirs.pytest(*flags, "--collect-only", "-q")
    assert run.stdout.startswith("challenges/x/demo/challenge.yaml::demo[ours-1]\n\n"), run.stdout


def test_a_checkout_runs_without_being_installed(project, bubblewrap, request):
    conftest = (request.config.rootpath / "conftest.py").read_text()
    project.write({"conftest.py": conftest, "src/deep/conftest.py": OWNS.format("resume")})
    project.write({"conftest.py": "raise SystemExit('imported')"}, project.challenge())
    wrapper = """
        import pytest

        @pytest.fixture
        def challenge(challenge):
            open("wrapped", "w").close()
            return challenge
    """
    project.write({"conftest.py": conftest + textwrap.dedent(wrapper)})
    flags = ("--disable-plugin-autoload", "--agent", "oracle", "--sandbox", bubblewrap)
    run = project.pytest(*flags, "challenges/misc/demo", "src", "-p", "no:cacheprovider")
    assert run.returncode == 0, run.stdout
    assert (project.path / "wrapped").exists()
    assert (project.run_folder / "report.html").exists()
