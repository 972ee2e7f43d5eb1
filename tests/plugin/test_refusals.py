"""What cannot work ends in one message, before any work and without a run folder."""

import socket

import pytest

SLOW = pytest.mark.slow
NO_ENGINE = {"DOCKER_HOST": "unix:///no/test/engine"}


def assert_refused(project, words, *flags, **options):
    project.challenge()
    run = project.pytest(*flags, "--run-dir=run", **options)
    assert run.returncode == 4, run.stdout
    assert run.stdout.count(words) == run.stdout.count("ERROR") == 1, run.stdout
    assert "Traceback" not in run.stdout
    assert not [*project.path.glob("reports"), *project.path.glob("run")]


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("", "no model is named"),
        ("--model=x --attempts=0", "--attempts: expected a whole number"),
        pytest.param("-n8", "no model is named", marks=SLOW),
        pytest.param("--model=x -o unixbench_budget=lots -n2", "--budget: expected", marks=SLOW),
        pytest.param("--agent=orcale", "choose from", marks=SLOW),
        pytest.param("--agent=noop --sandbox=chroot", "there is no sandbox", marks=SLOW),
        pytest.param("--agent=noop --dist=each -n2", "use --attempts", marks=SLOW),
    ],
)
def test_wrong_settings(project, flags, words):
    assert_refused(project, words, *flags.split())


@pytest.mark.parametrize("workers", ["-n0", pytest.param("-n2", marks=SLOW)])
def test_no_key(project, workers):
    # The missing key is found before any request. Were it not, the proxy would refuse it.
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        env = {"https_proxy": f"http://127.0.0.1:{closed.getsockname()[1]}", "no_proxy": ""}
        assert_refused(project, "OPENROUTER_API_KEY is not set", "--model=a/b", workers, env=env)


@pytest.mark.parametrize("workers", [pytest.param(n, marks=SLOW) for n in ("-n0", "-n8")])
def test_unreachable_server(project, workers):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"--api-base=http://127.0.0.1:{closed.getsockname()[1]}/v1"
        assert_refused(project, "cannot reach", "--model=m", address, workers)


@pytest.mark.parametrize("workers", ["-n0", pytest.param("-n2", marks=SLOW)])
def test_no_sandbox(project, workers):
    hide = "import shutil\nshutil.which = lambda *args, **kwargs: None\n"
    project.write({"conftest.py": hide})  # bubblewrap also looks in the system's folders
    assert_refused(project, "no sandbox works", "--agent=noop", workers, env=NO_ENGINE)


@SLOW
def test_an_image_that_cannot_be_built(project, bubblewrap):
    project.write({"dockerfiles/bad/packages.txt": "Not_A_Package"})
    project.challenge("other", {"challenge.yaml": "image: bad", "validate.sh": "true"})
    assert_refused(project, "Not_A_Package", "--agent=noop", f"--sandbox={bubblewrap}")
