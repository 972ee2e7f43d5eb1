"""Real engines for the tests. No test reaches a default Docker socket or cluster, or OpenRouter."""

import os
import signal
import sys

import local_chromium
import pytest
from hypothesis import HealthCheck, settings
from loopback_model import LoopbackModel
from projects import CLUSTER, Project

from pytest_unixbench import SandboxError, open_sandbox
from pytest_unixbench._data import kube
from pytest_unixbench._sandboxes.engines import find_engine
from pytest_unixbench._sandboxes.images import find_image

collect_ignore = ["samples"]

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")

# A shell starts a background job with Ctrl-C ignored, and the runs under test would inherit that.
if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)

# scripts/test sets the first to an engine of its own.
os.environ["DOCKER_HOST"] = os.environ.get("UNIXBENCH_TEST_DOCKER_HOST", "unix:///no/test/engine")
for name in ("DOCKER_CONTEXT", "DOCKER_TLS_VERIFY", "OPENROUTER_API_KEY", "UNIXBENCH_API_KEY"):
    os.environ.pop(name, None)

# scripts/with-cluster sets these two. Without it, no test of a cluster is collected.
os.environ["KUBECONFIG"] = os.environ.get("UNIXBENCH_TEST_KUBECONFIG", "/no/test/cluster")
for name in kube.SETTINGS:
    os.environ.pop(kube.variable(name), None)
kube.put("kube-registry", os.environ.get("UNIXBENCH_TEST_REGISTRY"))
collect_ignore_glob = [] if CLUSTER else ["sandboxes/test_kubernetes*.py"]


def ready(name, image="base"):
    """The engine's name once its image is built. In CI a missing engine is a failure."""
    try:
        find_engine(name).prepare(find_image(image), lambda text: print(text, file=sys.stderr))
    except SandboxError as error:
        if os.environ.get("CI") == "true":
            raise
        pytest.skip(f"{name}: {error}")
    return name


@pytest.fixture(scope="session")
def bubblewrap():
    return ready("bubblewrap")


@pytest.fixture(scope="session")
def desktop():
    return ready("bubblewrap", "desktop")


@pytest.fixture(scope="session")
def google_image():
    return ready("bubblewrap", "google")


@pytest.fixture(scope="session")
def chromium():
    if not local_chromium.find():
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("no chromium on PATH")


@pytest.fixture(scope="module")
def browser(chromium):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield local_chromium.launch(playwright)


@pytest.fixture(scope="session")
def docker():
    return ready("docker")


@pytest.fixture(scope="session")
def kubernetes():
    return "kubernetes"  # its image is in the registry


@pytest.fixture(
    scope="session", params=["bubblewrap", pytest.param("docker", marks=pytest.mark.slow), *CLUSTER]
)
def engine(request):
    """Each engine's name in turn."""
    return request.getfixturevalue(request.param)


@pytest.fixture
def box(engine):
    with open_sandbox(engine) as sandbox:
        yield sandbox


@pytest.fixture
def model_server():
    with LoopbackModel() as server:
        yield server


@pytest.fixture
def project(tmp_path):
    """An empty folder to put challenges in and run pytest from."""
    return Project(tmp_path)
