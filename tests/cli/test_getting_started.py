"""What a newcomer does: install, `init`, `doctor`, and a first run."""

import importlib.util
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

import pytest
from projects import Project, finish

from pytest_unixbench._formats.folder import read_challenge
from pytest_unixbench._shell.processes import all_processes, read_proc

ROOT = Path(__file__).parent.parent.parent
NO_DOCKER = {"DOCKER_HOST": "unix:///no/test/engine"}


def digests(folder):
    found = (read_challenge(path.parent) for path in folder.glob("challenges/*/*/challenge.yaml"))
    return {(challenge.category, challenge.name): challenge.digest for challenge in found}


def test_init_writes_the_challenges_and_never_overwrites_one(project):
    assert project.unixbench("init", "new folder").returncode == 0
    assert digests(project.path / "new folder") == digests(ROOT) != {}
    edited, removed, *_ = project.path.glob("*/challenges/*/*/prompt.md")
    edited.write_text("Mine.")
    shutil.rmtree(removed.parent)
    assert "Wrote 1 challenge " in project.unixbench("init", "new folder").stdout
    assert (edited.read_text(), removed.exists()) == ("Mine.", True)
    ran = project.unixbench("init", edited)
    assert (ran.returncode, ran.stdout) == (2, f"unixbench: {edited} is a file, not a folder\n")


def test_a_closed_pipe_ends_a_command_quietly(project):
    command = Path(sys.executable).with_name("unixbench")
    reader, writer = os.pipe()
    os.close(reader)
    env = os.environ | {"PYTHONUNBUFFERED": "1"}
    ran = subprocess.run(
        [command, "init", project.path], stdout=writer, stderr=subprocess.PIPE, env=env
    )
    os.close(writer)
    assert (ran.returncode, ran.stderr) == (141, b"")


def test_doctor_says_what_works_and_how_to_mend_the_rest(project, bubblewrap, model_server):
    ran = project.unixbench("doctor", "--api-base", model_server.url, env=NO_DOCKER)
    assert ran.returncode == 0
    assert re.search("no +docker .*/no/test/engine.* Start Docker, or set DOCKER_HOST", ran.stdout)
    assert re.search("ok +bubblewrap .*a sandbox started", ran.stdout)
    assert re.search("no +OpenRouter +OPENROUTER_API_KEY is not set", ran.stdout)
    assert re.search("ok +google +Google Workspace challenges are run", ran.stdout)
    assert f"{model_server.url} answers" in ran.stdout


def test_doctor_fails_where_no_sandbox_works(project):
    project.write({"bwrap": "#!/bin/sh\necho not today >&2; exit 1"}, "bin")
    (project.path / "bin/bwrap").chmod(0o755)
    env = {"PATH": f"{project.path}/bin:{os.environ['PATH']}", "OPENROUTER_API_KEY": "sk-secret"}
    ran = project.unixbench("doctor", env=NO_DOCKER | env)
    assert ran.returncode == 1
    assert "No sandbox works" in ran.stdout
    assert "sk-secret" not in ran.stdout


def test_the_python_example_in_the_docs_runs(project, bubblewrap):
    (example,) = re.findall("```python\n(.*?)```", (ROOT / "docs/sandboxes.md").read_text(), re.S)
    ran = finish(project.start(sys.executable, "-c", example + "print('ran')", env=NO_DOCKER))
    assert ran.stdout == "ran\n"


@pytest.mark.slow
def test_an_installed_wheel_runs_from_an_empty_folder(tmp_path, bubblewrap):
    """The wheel is built from the source distribution. Its dependencies are this environment's."""
    tools, project = Project(tmp_path), Project(tmp_path / "empty")
    project.path.mkdir()
    built = finish(tools.start(sys.executable, "-m", "build", "--outdir", "dist", ROOT))
    assert built.returncode == 0, built.stdout
    (wheel,) = tmp_path.glob("dist/*.whl")
    with zipfile.ZipFile(wheel) as files:  # pytest reads their list at every start
        assert not [name for name in files.namelist() if "/challenges/" in name]
    install = [sys.executable, "-m", "pip", "install", "--no-deps", "--target", "site", wheel]
    assert finish(tools.start(*install)).returncode == 0
    env = {"PYTHONPATH": f"{tmp_path}/site:{sysconfig.get_path('purelib')}"}
    python = [sys.executable, "-S"]  # without the link to the checkout that `site` would add
    assert (
        finish(project.start(*python, "../site/bin/unixbench", "init", ".", env=env)).returncode
        == 0
    )
    assert digests(project.path) == digests(ROOT)
    options = ["--agent=oracle", "--sandbox=bubblewrap", "-m", "smoke"]
    ran = finish(project.start(*python, "-m", "pytest", *options, env=env))
    assert ran.returncode == 0, ran.stdout
    assert len(project.results()) == 5
    assert (project.run_folder / "report.html").exists()


@pytest.mark.slow
@pytest.mark.parametrize(("agent", "outcome"), [("oracle", "passed"), ("noop", "failed")])
def test_the_oracle_passes_and_noop_fails_the_smoke_challenges(project, engine, agent, outcome):
    options = [f"--agent={agent}", f"--sandbox={engine}", "-n2", "-p", "no:cacheprovider"]
    ran = project.pytest(ROOT / "challenges", "-m", "smoke", *options)
    assert [result["outcome"] for result in project.results().values()] == [outcome] * 5, ran.stdout


@pytest.mark.slow
def test_a_local_model_is_started_shared_and_stopped(project, bubblewrap):
    if not importlib.util.find_spec("transformers") and os.environ.get("CI") != "true":
        pytest.skip("the extra `local` is not installed")
    name = "HuggingFaceTB/SmolLM2-135M-Instruct"
    project.challenge()
    options = ["--sandbox=bubblewrap", "--attempts=2", "--max-steps=1", "--max-tokens=16", "-n2"]
    env = {"TEST_TAG": str(project.path)}
    process = project.start_pytest(f"--model=local:{name}", *options, env=env)
    ran = finish(process, timeout=900)
    assert ran.stdout.count(f"Starting {name}") == 1
    results = project.results().values()
    assert [(r["outcome"] != "error", r["steps"], r["cost"]) for r in results] == [(True, 1, 0)] * 2
    assert all(0 < r["output_tokens"] <= 16 < r["input_tokens"] for r in results)
    tag = str(project.path).encode()
    assert not [p.arguments() for p in all_processes() if tag in read_proc(f"{p.pid}/environ")]
