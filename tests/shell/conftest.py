"""A shell on this machine and in each kind of sandbox. A module's tests share a sandbox."""

import contextlib

import pytest
from shell_rig import SANDBOXES, Place

from pytest_unixbench import open_sandbox


@pytest.fixture(scope="module")
def shared_sandbox():
    with contextlib.ExitStack() as stack:
        opened = {}

        def get(engine):
            if engine not in opened:
                opened[engine] = stack.enter_context(open_sandbox(engine))
            return opened[engine]

        yield get


@pytest.fixture(params=["local", *SANDBOXES])
def place(request, tmp_path, shared_sandbox):
    name = request.param
    sandbox = None if name == "local" else shared_sandbox(request.getfixturevalue(name))
    with contextlib.ExitStack() as stack:
        yield Place(sandbox, tmp_path, stack)


@pytest.fixture
def shell(place):
    return place.open()
