"""The budget, with several calls in flight."""

import contextlib
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from loopback_model import Response, reply

from pytest_unixbench._agents.caller import Allowance, Caller
from pytest_unixbench._agents.clock import Clock
from pytest_unixbench._data.errors import BudgetSpent, ProviderError, RunStopped
from pytest_unixbench._data.run import Settings
from pytest_unixbench._models.model import Model
from pytest_unixbench._models.server import Server
from pytest_unixbench._runs.purse import Purse


@pytest.fixture
def purse(tmp_path):
    purse = Purse(tmp_path, 1)
    purse.reopen(0)
    return purse


@contextlib.contextmanager
def calling(server, purse, **settings):
    clock = Clock(999, lambda: None, lambda: None)
    with Server(server.url).client() as client, contextlib.closing(clock):
        model = Model("m", client, Settings(**settings), Server(server.url))
        yield Caller(model, Allowance(99, None, clock, purse), lambda _: None, lambda: None)


@pytest.mark.parametrize(("cost", "calls"), [(0.07, 15), (0.25, 4), (5, 1)])
def test_only_the_last_call_goes_past_the_budget(purse, cost, calls):
    made = []

    def work():
        while True:
            with purse.reserve("m"):
                made.append(cost)
                time.sleep(0.01)
                purse.pay(cost, price_of="m")

    with ThreadPoolExecutor(8) as pool:
        endings = [pool.submit(work) for _ in range(8)]
    assert all(isinstance(ending.exception(), BudgetSpent) for ending in endings)
    assert (len(made), purse.spent) == (calls, pytest.approx(cost * calls))


def test_calls_go_together_while_there_is_money_for_them(purse):
    purse.pay(0.01, price_of="m")
    with contextlib.ExitStack() as calls:
        assert [calls.enter_context(purse.reserve("m")) for _ in range(8)] == [0.01] * 8


def test_the_hold_of_a_killed_worker_ends_with_it(purse, tmp_path):
    code = """
import pathlib, sys
from pytest_unixbench._runs.purse import Purse
with Purse(pathlib.Path(sys.argv[1]), 1).reserve("dear"):
    print(flush=True)
    input()
"""
    purse.pay(0.01, price_of="cheap")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    began = threading.Event()

    def call():
        with purse.reserve("cheap"):
            began.set()

    with subprocess.Popen([sys.executable, "-c", code, tmp_path], **pipes) as worker:
        worker.stdout.readline()
        threading.Thread(target=call, daemon=True).start()
        assert not began.wait(0.2)
        worker.kill()
        assert began.wait(60)


def test_billed_faults_spend_the_budget(purse, model_server):
    model_server.play(Response({"error": {"code": 502}, "usage": {"cost": 1}}))
    with calling(model_server, purse) as caller, pytest.raises(BudgetSpent):
        caller.ask([], None)
    assert len(model_server.requests) == 1


def test_a_call_that_timed_out_is_counted_at_the_dearest_price(purse, model_server):
    purse.pay(0.25, price_of="m")
    model_server.play(Response(None, delay=999))
    impatient = calling(model_server, purse, request_timeout=0.1, max_retries=0)
    with impatient as caller, pytest.raises(ProviderError):
        caller.ask([], None)
    assert purse.spent == 0.5


@pytest.mark.parametrize(
    "response", [Response(reply("late").body, delay=999), Response({}, 429, {"Retry-After": 590})]
)
def test_a_stop_ends_a_call_in_flight_and_a_wait(purse, model_server, response):
    model_server.respond = lambda _: purse.stop("no credit") or response
    with calling(model_server, purse) as caller, pytest.raises(RunStopped, match="no credit"):
        caller.ask([], None)
    assert len(model_server.requests) == 1
