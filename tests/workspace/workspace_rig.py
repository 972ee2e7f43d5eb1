"""Google's real client on a practice account, in this process."""

import base64
from contextlib import contextmanager
from email.message import EmailMessage

import pytest

from pytest_unixbench._google.client import Client, GoogleError
from pytest_unixbench._google.endpoint import Endpoint
from pytest_unixbench._google.practice import Practice


class Google(Client):
    def __init__(self, seed=0):
        self.practice = Practice(seed)
        self.endpoint = Endpoint(self.practice.carry_out)
        super().__init__(self.endpoint.answer)

    def state(self):
        return self.practice.store.as_files()


@contextmanager
def refused(status, words=""):
    with pytest.raises(GoogleError, match=f"^{status} .*{words}"):
        yield


def raw(text="Hello", attachments=(), **headers):
    message = EmailMessage()
    message.set_content(text)
    for name, value in ({"To": "ada@example.net", "Subject": "Hi"} | headers).items():
        if value:
            message[name.replace("_", "-")] = value
    for name, content in dict(attachments).items():
        message.add_attachment(content, "application", "octet-stream", filename=name)
    return {"raw": base64.urlsafe_b64encode(message.as_bytes()).decode()}


def at(start, end, zone=None):
    extra = {"timeZone": zone} if zone else {}
    return {"start": {"dateTime": start, **extra}, "end": {"dateTime": end, **extra}}


def step(name, /, **params):
    evaluator, _, function = name.partition(".")
    return {"evaluator": evaluator, "function": function, "params": params}
