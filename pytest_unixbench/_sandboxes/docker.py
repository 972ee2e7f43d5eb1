"""Sandboxes as Docker containers. No bind mounts, so the engine may be anywhere."""

import contextlib
import io
import os
import select
import socket
import ssl
import struct
import tarfile
import threading
import time
from collections import deque
from collections.abc import Iterator
from datetime import datetime
from typing import Any

import docker
from docker.context import ContextAPI
from docker.errors import APIError, DockerException, ImageNotFound, NotFound
from docker.utils import kwargs_from_env
from filelock import FileLock

from pytest_unixbench._data import places
from pytest_unixbench._data.errors import SandboxError, SandboxWrecked
from pytest_unixbench._data.limits import Limits
from pytest_unixbench._sandboxes.engine import (
    CAPABILITIES,
    HOSTNAME,
    WARDEN_COMMAND,
    WARDEN_CRASHED,
    Progress,
    owner_is_dead,
    owner_label,
)
from pytest_unixbench._sandboxes.images import BASE, Image

OWNER = "unixbench.owner"
_ENGINE_ERRORS = (DockerException, OSError)  # requests' errors are OSErrors


@contextlib.contextmanager
def _engine_errors(doing: str) -> Iterator[None]:
    try:
        yield
    except _ENGINE_ERRORS as error:
        cause = error.explanation if isinstance(error, APIError) else _root_cause(error)
        raise SandboxError(f"Docker could not {doing}: {cause}") from None


def _root_cause(error: BaseException) -> BaseException:
    return _root_cause(error.__context__) if error.__context__ else error


def _address() -> dict[str, Any]:
    """As the docker command: DOCKER_HOST, then DOCKER_CONTEXT, then the current context."""
    if not os.environ.get("DOCKER_HOST"):
        name = os.environ.get("DOCKER_CONTEXT")
        context = ContextAPI.get_context(name) if name else ContextAPI.get_current_context()
        if context is None:
            raise DockerException(f"the Docker context {name or 'in use'} does not exist")
        if context.Name != "default":
            return {"base_url": context.Host, "tls": context.TLSConfig or False}
    return dict(kwargs_from_env())


class Docker:
    name = "docker"

    def __init__(self) -> None:
        address: dict[str, Any] = {}
        try:
            address = _address()
            self._api = docker.APIClient(**address, version="auto", timeout=10, use_ssh_client=True)
            self._info = self._api.info()
        except (*_ENGINE_ERRORS, ValueError) as error:
            raise SandboxError(
                f"no engine answers at {address.get('base_url', 'the default socket')} "
                f"({_root_cause(error)}). Start Docker, or set DOCKER_HOST."
            ) from None
        self._api.timeout = 120
        self.version = str(self._info.get("ServerVersion"))

    def prepare(self, image: Image, progress: Progress) -> str:
        if image.parent:
            self.prepare(image.parent, progress)
        with (
            _engine_errors(f"build the image {image.name}"),
            FileLock(places.cache("locks") / "docker-build.lock"),
        ):
            try:
                return str(self._api.inspect_image(_tag(image))["Id"])
            except ImageNotFound:
                progress(f"Getting the Docker image {_tag(image)} (first use only)")
            recent: deque[str] = deque(maxlen=8)
            for event in self._build(image):
                if "error" in event:
                    cause = "\n".join([event["error"], *recent])
                    raise SandboxError(f"Docker could not build the image {image.name}: {cause}")
                for line in filter(str.strip, event.get("stream", "").splitlines()):
                    recent.append(line)
                    if line.startswith(("Step ", "Fetched ")):
                        progress(f"  {line[:90]}")
            return str(self._api.inspect_image(_tag(image))["Id"])

    def _build(self, image: Image) -> Iterator[dict[str, Any]]:
        if image.folder is None:
            return self._api.pull(image.name, stream=True, decode=True)  # type: ignore[no-any-return]
        files = {
            "Dockerfile": (places.bundled("dockerfiles") / BASE / "Dockerfile").read_bytes(),
            **{
                path.relative_to(image.folder).as_posix(): path.read_bytes()
                for path in image.folder.rglob("*")
                if path.is_file()
            },
            "packages.txt": "\n".join(image.packages).encode(),
            "configure.sh": image.configure,
        }
        context = io.BytesIO()
        with tarfile.open(fileobj=context, mode="w") as archive:
            for name, data in files.items():
                member = tarfile.TarInfo(name)
                member.size = len(data)
                archive.addfile(member, io.BytesIO(data))
        base = _tag(image.parent) if image.parent else os.environ.get("UNIXBENCH_BASE_IMAGE")
        return self._api.build(
            fileobj=io.BytesIO(context.getvalue()),
            custom_context=True,
            tag=_tag(image),
            buildargs={"BASE": base} if base else {},
            network_mode="host",  # reaches apt also on engines with no bridge
            forcerm=True,
            rm=True,
            decode=True,
        )

    def unenforced(self) -> list[str]:
        can = {
            "memory_mb": self._info.get("MemoryLimit"),
            # XFS can too, but only with an option that the engine does not report.
            "disk_mb": self._info.get("Driver") == "zfs",
            "processes": self._info.get("PidsLimit"),
            "cpus": self._info.get("CpuCfsQuota"),
        }
        return [name for name, works in can.items() if not works]

    def start(self, image: Image, limits: Limits, network: bool) -> "Container":
        unenforced = self.unenforced()
        wanted: dict[str, dict[str, Any]] = {
            "memory_mb": dict.fromkeys(("mem_limit", "memswap_limit"), limits.memory_mb * 2**20),
            "disk_mb": {"storage_opt": {"size": f"{limits.disk_mb}m"}},
            "processes": {"pids_limit": limits.processes},
            "cpus": {"cpu_period": 100_000, "cpu_quota": int(limits.cpus * 100_000)},
        }
        host = self._api.create_host_config(
            auto_remove=True,
            init=False,
            cap_drop=["ALL"],
            cap_add=list(CAPABILITIES),
            network_mode="bridge" if network else "none",
            extra_hosts={HOSTNAME: "127.0.1.1"},
            log_config=docker.types.LogConfig(type="none"),
            **{k: v for name in wanted if name not in unenforced for k, v in wanted[name].items()},
        )
        with _engine_errors("start a container"):
            # Its input closes when we do, however we end; the warden exits, and Docker removes it.
            created = self._api.create_container(
                _tag(image),
                entrypoint=list(WARDEN_COMMAND),
                user="0:0",
                working_dir="/",
                hostname=HOSTNAME,
                stdin_open=True,
                healthcheck={"test": ["NONE"]},
                labels={OWNER: owner_label()},
                host_config=host,
                use_config_proxy=False,  # a proxy's address may hold a password
            )
            return Container(self._api, created["Id"])

    def sweep(self) -> list[str]:
        removed = []
        with _engine_errors("list containers"):
            for container in self._api.containers(all=True, filters={"label": OWNER}):
                abandoned = container["State"] in ("exited", "dead") or (
                    container["State"] == "created" and container["Created"] < time.time() - 86400
                )
                if abandoned or owner_is_dead(container["Labels"][OWNER]):
                    _remove(self._api, container["Id"])
                    removed.append(f"container {container['Id'][:12]}")
        return removed


def _tag(image: Image) -> str:
    return f"unixbench-{image.name}:{image.digest}" if image.folder else image.name


def _remove(api: docker.APIClient, container: str) -> None:
    try:
        api.remove_container(container, force=True, v=True)
    except APIError:  # it is gone, or going by itself
        with contextlib.suppress(*_ENGINE_ERRORS):
            api.wait(container, timeout=30, condition="removed")
    except _ENGINE_ERRORS:  # the engine is down, and removes it when it is back
        pass


class Container:
    process_limit = 0

    def __init__(self, api: docker.APIClient, container: str) -> None:
        self._api, self._id = api, container
        self._unread = 0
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
            _remove(api, container)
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
            now = self._api.info()["SystemTime"]
            events = self._api.events(1, _seconds(now) + 1, {"container": self._id}, decode=True)
            seen = {event["Action"]: event["Actor"]["Attributes"] for event in events}
        except _ENGINE_ERRORS as error:
            return SandboxError(f"the Docker engine went away: {_root_cause(error)}")
        code, said = seen.get("die", {}).get("exitCode"), self._errors.decode(errors="replace")
        if "kill" not in seen and "oom" in seen and code == "137":
            return SandboxWrecked("the sandbox ran out of memory")
        if "kill" not in seen and code == str(WARDEN_CRASHED):
            return SandboxWrecked(f"the sandbox's first process broke: {said}")
        return SandboxError(
            f"the container was ended from outside (exit code {code}) {said}".strip()
        )

    def end(self) -> None:
        _remove(self._api, self._id)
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


def _seconds(time_text: str) -> int:
    return int(datetime.fromisoformat(time_text).timestamp())
