"""One Docker container, as a `Connection`."""

import contextlib
import select
import socket
import ssl
import struct
import threading
import time
from datetime import datetime
from typing import Any, cast

import docker
from docker.errors import APIError, DockerException, NotFound

from pytest_unixbench._data.errors import SandboxError, SandboxWrecked
from pytest_unixbench._sandboxes.engine import WARDEN_CRASHED

ENGINE_ERRORS = (DockerException, OSError)  # requests' errors are OSErrors


def root_cause(error: BaseException) -> BaseException:
    return root_cause(error.__context__) if error.__context__ else error


def remove(api: docker.APIClient, container: str) -> None:
    try:
        api.remove_container(container, force=True, v=True)
    except APIError:  # it is gone, or going by itself
        with contextlib.suppress(*ENGINE_ERRORS):
            api.wait(container, timeout=30, condition="removed")
    except ENGINE_ERRORS:  # the engine is down, and removes it when it is back
        pass


class Container:
    process_limit = 0

    def __init__(self, api: docker.APIClient, container: str) -> None:
        self._api, self._id = api, container
        self._unread = 0
        self._last_alive = time.monotonic()
        self._errors = b""
        self._lock = threading.Lock()
        try:
            streams = {"stdin": 1, "stdout": 1, "stderr": 1, "stream": 1}
            self._attached: Any = api.attach_socket(container, streams)
            self._socket: socket.socket = getattr(self._attached, "_sock", self._attached)
            self._tls = isinstance(self._socket, ssl.SSLSocket)
            self._socket.settimeout(0 if self._tls else None)
            api.start(container)
        except BaseException:
            remove(api, container)
            raise

    def read(self, size: int) -> bytes:
        while not self._unread:
            header = self._exactly(8)
            if len(header) < 8:
                return b""
            stream, length = struct.unpack(">B3xI", header)
            if stream == 1:
                self._unread = length
            else:
                self._errors = (self._errors + self._exactly(length))[-2000:]
        data = self._exactly(min(size, self._unread))
        self._unread -= len(data)
        return data

    def write(self, data: bytes) -> None:
        if not self._tls:
            self._socket.sendall(data)
            return
        rest = memoryview(data)
        while rest:
            rest = rest[self._in_turn(self._socket.send, rest[:16384]) :]

    def note_alive(self) -> None:
        self._last_alive = time.monotonic()

    def diagnose(self, silent: bool) -> SandboxError:
        try:
            with contextlib.suppress(NotFound, OSError):
                self._api.wait(self._id, timeout=5)
            with contextlib.suppress(NotFound):
                if self._api.inspect_container(self._id)["State"]["Status"] == "running":
                    if silent:
                        return SandboxWrecked("the sandbox stopped answering")
                    return SandboxError("the connection to the container was lost")
            # The engine's clock, which need not be ours, bounds the list of events.
            ago = time.monotonic() - self._last_alive
            now = datetime.fromisoformat(self._api.info()["SystemTime"]).timestamp()
            start, end = cast(Any, f"{now - ago:.9f}"), cast(Any, f"{now + 0.5:.9f}")
            events = self._api.events(start, end, {"container": self._id}, decode=True)
            seen = {event["Action"]: event["Actor"]["Attributes"] for event in events}
        except ENGINE_ERRORS as error:
            return SandboxError(f"the Docker engine went away: {root_cause(error)}")
        code, said = seen.get("die", {}).get("exitCode"), self._errors.decode(errors="replace")
        if "kill" not in seen and "oom" in seen and code == "137":
            return SandboxWrecked("the sandbox ran out of memory")
        if "kill" not in seen and code == str(WARDEN_CRASHED):
            return SandboxError(f"the sandbox's first process broke: {said}")
        return SandboxError(
            f"the container was ended from outside (exit code {code}) {said}".strip()
        )

    def end(self) -> None:
        remove(self._api, self._id)
        with contextlib.suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        for part in (getattr(self._attached, "_response", None), self._attached, self._socket):
            with contextlib.suppress(OSError, ValueError):
                if part is not None:
                    part.close()

    def _exactly(self, size: int) -> bytes:
        data = b""
        while len(data) < size:
            wanted = size - len(data)
            piece = (
                self._in_turn(self._socket.recv, wanted) if self._tls else self._socket.recv(wanted)
            )
            if not piece:
                break
            data += piece
        return data

    def _in_turn(self, operation: Any, argument: Any) -> Any:
        """A TLS socket may not be read and written at once, nor blocked on by either side."""
        while True:
            try:
                with self._lock:
                    return operation(argument)
            except ssl.SSLWantReadError:
                select.select([self._socket], [], [], 0.5)
            except ssl.SSLWantWriteError:
                select.select([], [self._socket], [], 0.5)
