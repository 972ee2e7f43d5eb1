"""Sandboxes as Docker containers. No bind mounts, so the engine may be anywhere."""

import contextlib
import io
import os
import tarfile
import time
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import docker
from docker.context import ContextAPI
from docker.errors import APIError, DockerException, ImageNotFound
from docker.utils import kwargs_from_env
from filelock import FileLock

from pytest_unixbench._data import places
from pytest_unixbench._data.errors import SandboxError
from pytest_unixbench._data.limits import Limits
from pytest_unixbench._sandboxes.docker_container import (
    ENGINE_ERRORS,
    Container,
    remove,
    root_cause,
)
from pytest_unixbench._sandboxes.engine import (
    CAPABILITIES,
    HOSTNAME,
    WARDEN_COMMAND,
    Progress,
    owner_is_dead,
    owner_label,
)
from pytest_unixbench._sandboxes.images import BASE, Image

OWNER, SERVICE = "unixbench.owner", "unixbench.service"


@contextlib.contextmanager
def engine_errors(doing: str) -> Iterator[None]:
    try:
        yield
    except ENGINE_ERRORS as error:
        cause = error.explanation if isinstance(error, APIError) else root_cause(error)
        raise SandboxError(f"Docker could not {doing}: {cause}") from None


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


def follow_build(events: Iterable[dict[str, Any]], name: str, progress: Progress) -> None:
    recent: deque[str] = deque(maxlen=8)
    for event in events:
        if "error" in event:
            cause = "\n".join([event["error"], *recent])
            raise SandboxError(f"Docker could not build the image {name}: {cause}")
        for line in filter(str.strip, event.get("stream", "").splitlines()):
            recent.append(line)
            if line.startswith(("Step ", "Fetched ")):
                progress(f"  {line[:90]}")


def outer_network() -> str:
    return os.environ.get("UNIXBENCH_DOCKER_NETWORK") or "bridge"


class Docker:
    name = "docker"

    def __init__(self) -> None:
        address: dict[str, Any] = {}
        try:
            address = _address()
            self.api = docker.APIClient(**address, version="auto", timeout=10, use_ssh_client=True)
            self._info = self.api.info()
        except (*ENGINE_ERRORS, ValueError) as error:
            raise SandboxError(
                f"no engine answers at {address.get('base_url', 'the default socket')} "
                f"({root_cause(error)}). Start Docker, or set DOCKER_HOST."
            ) from None
        self.api.timeout = 120
        self.version = str(self._info.get("ServerVersion"))

    def has(self, image: Image) -> bool:
        with engine_errors("list images"):
            return bool(self.api.images(tag_of(image), quiet=True))

    def prepare(self, image: Image, progress: Progress) -> str:
        if image.parent:
            self.prepare(image.parent, progress)
        with (
            engine_errors(f"build the image {image.name}"),
            FileLock(places.cache("locks") / "docker-build.lock"),
        ):
            try:
                return str(self.api.inspect_image(tag_of(image))["Id"])
            except ImageNotFound:
                progress(f"Getting the Docker image {tag_of(image)} (first use only)")
            follow_build(self._build(image), image.name, progress)
            return str(self.api.inspect_image(tag_of(image))["Id"])

    def _build(self, image: Image) -> Iterator[dict[str, Any]]:
        if image.folder is None:
            return self.api.pull(image.name, stream=True, decode=True)  # type: ignore[no-any-return]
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
        base = tag_of(image.parent) if image.parent else os.environ.get("UNIXBENCH_BASE_IMAGE")
        return self.api.build(
            fileobj=io.BytesIO(context.getvalue()),
            custom_context=True,
            tag=tag_of(image),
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

    def start(self, image: Image, limits: Limits, network: bool) -> Container:
        mode = outer_network() if network else "none"
        host = self.host_config(limits, network_mode=mode, extra_hosts={HOSTNAME: "127.0.1.1"})
        with engine_errors("start a container"):
            return Container(self.api, self.create_warden(tag_of(image), WARDEN_COMMAND, host))

    def host_config(self, limits: Limits, **settings: Any) -> Any:
        unenforced = self.unenforced()
        wanted: dict[str, dict[str, Any]] = {
            "memory_mb": dict.fromkeys(("mem_limit", "memswap_limit"), limits.memory_mb * 2**20),
            "disk_mb": {"storage_opt": {"size": f"{limits.disk_mb}m"}},
            "processes": {"pids_limit": limits.processes},
            "cpus": {"cpu_period": 100_000, "cpu_quota": int(limits.cpus * 100_000)},
        }
        usual = {
            "auto_remove": True,
            "init": False,
            "cap_drop": ["ALL"],
            "cap_add": list(CAPABILITIES),
            "log_config": docker.types.LogConfig(type="none"),
            **{k: v for name in wanted if name not in unenforced for k, v in wanted[name].items()},
        }
        return self.api.create_host_config(**usual | settings)

    def create_warden(self, tag: str, command: Sequence[str], host: Any, **settings: Any) -> str:
        """Its input closes when we do, however we end; the warden exits, and Docker removes it."""
        created = self.api.create_container(
            tag,
            entrypoint=list(command),
            user="0:0",
            working_dir="/",
            stdin_open=True,
            healthcheck={"test": ["NONE"]},
            labels={OWNER: owner_label()},
            host_config=host,
            use_config_proxy=False,  # a proxy's address may hold a password
            **{"hostname": HOSTNAME, **settings},
        )
        return str(created["Id"])

    def sweep(self) -> list[str]:
        removed = []
        with engine_errors("list containers"):
            for container in self.api.containers(all=True, filters={"label": OWNER}):
                abandoned = container["State"] in ("exited", "dead") or (
                    container["State"] == "created" and container["Created"] < time.time() - 86400
                )
                # A task's service may have ended as it should, and still be waited for.
                abandoned &= SERVICE not in container["Labels"]
                if abandoned or owner_is_dead(container["Labels"][OWNER]):
                    remove(self.api, container["Id"])
                    removed.append(f"container {container['Id'][:12]}")
            for kind, found, discard in (
                ("network", self.api.networks(filters={"label": OWNER}), self.api.remove_network),
                ("volume", self.api.volumes({"label": OWNER})["Volumes"], self.api.remove_volume),
            ):
                for each in found or []:
                    if owner_is_dead(each["Labels"][OWNER]):
                        with contextlib.suppress(APIError):  # another process is at it too
                            discard(each["Name"])
                            removed.append(f"{kind} {each['Name']}")
        return removed


def tag_of(image: Image) -> str:
    return f"unixbench-{image.name}:{image.digest}" if image.folder else image.name
