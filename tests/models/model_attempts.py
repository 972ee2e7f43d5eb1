"""Attempts by the model agent, in this process, against the loopback server."""

from dataclasses import dataclass

from projects import WRITE_42

from pytest_unixbench._agents.model_agent import ModelAgent
from pytest_unixbench._attempt import Attempt
from pytest_unixbench._data.errors import UnixbenchError
from pytest_unixbench._data.result import Result
from pytest_unixbench._data.run import Settings
from pytest_unixbench._formats.folder import read_challenge
from pytest_unixbench._models.model import Model
from pytest_unixbench._models.server import Server
from pytest_unixbench._sandboxes.engines import find_engine
from pytest_unixbench._validation.instance import set_up

SOLVE = "echo 42 > out.txt"


@dataclass
class Ran:
    result: Result
    events: list

    @property
    def ending(self):
        return self.result.outcome, self.result.stop

    def of(self, kind):
        return [event for event in self.events if event.type == kind]

    def texts(self, kind):
        return [event.text for event in self.of(kind)]

    @property
    def commands(self):
        return [action.input for action in self.of("action") if action.kind == "run"]


def run_model(project, server, agent=None, has_tools=True, on_sandbox=None, **settings):
    settings, events, address = Settings(**settings), [], Server(server.url)
    challenge = read_challenge(project.challenge("demo", WRITE_42))
    attempt = Attempt(challenge, "m", 1, 7, settings, on_event=events.append)
    with address.client() as client, attempt.open_sandbox(find_engine("bubblewrap")) as sandbox:
        instance = set_up(challenge, 7, sandbox)
        if on_sandbox:
            on_sandbox(sandbox)
        model = Model("m", client, settings, address, has_tools)
        with attempt.open_shell(sandbox) as shell:
            try:
                result = attempt.run(instance, shell, agent or ModelAgent(), model)
            except UnixbenchError as error:
                result = attempt.unscored(error)
    return Ran(result, events)


def request_once(server, name="m", address=None, timeout=60, client=None, **settings):
    """`address` is where the model believes that it is; the client goes to `server` regardless."""
    with Server(server.url).client() as ours:
        model = Model(name, client or ours, Settings(**settings), address or Server(server.url))
        return model.request([{"role": "user", "content": "Hi"}], None, timeout, lambda: None)
