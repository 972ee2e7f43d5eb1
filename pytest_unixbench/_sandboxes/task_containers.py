"""The containers of one attempt at a task that brings its own environment."""

import contextlib
import io
import posixpath
import secrets
import tarfile
import time
from typing import Any

from pytest_unixbench._data.errors import ChallengeError, Unsupported
from pytest_unixbench._data.foreign import Environment, Health, Service
from pytest_unixbench._data.limits import Limits
from pytest_unixbench._data.text import shorten
from pytest_unixbench._sandboxes import task_images
from pytest_unixbench._sandboxes.docker import OWNER, SERVICE, Docker, engine_errors, outer_network
from pytest_unixbench._sandboxes.docker_container import ENGINE_ERRORS, Container, remove
from pytest_unixbench._sandboxes.engine import CAPABILITIES, HOSTNAME, Starter, owner_label
from pytest_unixbench._sandboxes.images import Image, on_top_of
from pytest_unixbench._sandboxes.sandbox import Sandbox, Seat

_LONGEST_WAIT = 600
_IN_THE_BACKGROUND = ["sh", "-c", '"$@" </dev/null >/dev/null 2>&1 &', "sh"]
# An entrypoint has done its work once it starts the idle command, though some never do.
_ENTRYPOINT_SECONDS = 10
_UNTIL_IDLE = """until for file in /proc/[0-9]*/cmdline; do
    mapfile -d '' words < "$file"; [[ ${words[*]} == 'sleep infinity' ]] && break; done
do sleep 0.05; done"""


def open_environment(
    engine: Starter, environment: Environment, user: str = "", agent_image: str | None = None
) -> Sandbox:
    """The agent's container, with the others running beside it until it is closed."""
    engine = engine.engine if isinstance(engine, _Containers) else engine
    if not isinstance(engine, Docker):
        raise Unsupported("this task brings its own image, which needs --sandbox=docker")
    with contextlib.ExitStack() as started, engine_errors("start the task's containers"):
        containers = _Containers(engine, environment, started)
        sandbox = containers.start_all(user, agent_image)
        sandbox._closing = started.pop_all()
        return sandbox


class _Containers:
    def __init__(self, engine: Docker, environment: Environment, started: contextlib.ExitStack):
        self.engine, self._api, self._environment = engine, engine.api, environment
        self._started, self._prefix = started, f"unixbench-{secrets.token_hex(6)}"
        self._made: set[tuple[str, str]] = set()
        self._ids: dict[str, str] = {}

    def start_all(self, user: str, agent_image: str | None) -> Sandbox:
        environment = self._environment
        images = {n: task_images.get(self.engine, s.image) for n, s in environment.services.items()}
        for name, service in environment.services.items():
            for other, condition in service.after.items():
                if other != environment.main:  # which is healthy once it has started
                    self._await(other, condition)
            if name == environment.main:
                sandbox = self._start_main(service, images[name], user, agent_image)
            else:
                self._start_other(name, service, images[name]["Id"])
        for name in self._ids:
            self._await(name, "service_healthy")
        if environment.health:
            _await_health(sandbox, environment.health, sandbox._seat.workdir, None)
        return sandbox

    def unenforced(self) -> list[str]:
        return self.engine.unenforced()

    def start(self, image: Image, limits: Limits, network: bool) -> Container:
        name = self._environment.main
        service = self._environment.services[name]
        host, settings = self._settings(name, service, limits, service.hostname or HOSTNAME)
        created = self.engine.create_warden(image.name, task_images.OWN_PYTHON, host, **settings)
        self._started.callback(remove, self._api, created)
        self._furnish(created, name, service)
        return Container(self._api, created)

    def _start_main(
        self, service: Service, image: dict[str, Any], user: str, agent_image: str | None
    ) -> Sandbox:
        config, environment = image["Config"], self._environment
        tag = task_images.with_python(self.engine, image["Id"])
        if agent_image:
            tag = self.engine.prepare(
                on_top_of(Image(tag, digest=tag), agent_image), lambda _: None
            )
        workdir = service.workdir or config.get("WorkingDir") or "/"
        own_user = service.user or config.get("User") or "root"
        seat = Seat(environment.workdir or workdir, user or own_user, None, own_user)
        sandbox = Sandbox(self, Image(tag), environment.limits, environment.network, seat)
        self._started.callback(sandbox._channel.close)
        entrypoint, command = service.entrypoint, service.command
        if entrypoint is None:
            entrypoint = config.get("Entrypoint") or []
            command = config.get("Cmd") if command is None else command
        if words := [*entrypoint, *(command or [])]:
            sandbox.run([*_IN_THE_BACKGROUND, *words], user=own_user, cwd=workdir)
        if entrypoint and command and command[-1] == "sleep infinity":
            sandbox.run(_UNTIL_IDLE, cwd="/", timeout=_ENTRYPOINT_SECONDS)
        health = service.health or _health_of_image(config)
        if isinstance(health, Health):
            _await_health(sandbox, health, workdir, own_user)
        return sandbox

    def _start_other(self, name: str, service: Service, image_id: str) -> None:
        limits = service.limits(self._environment.limits)
        host, settings = self._settings(name, service, limits, service.hostname or name)
        policy, _, tries = service.restart.partition(":")
        host["RestartPolicy"] = {"Name": policy, "MaximumRetryCount": int(tries or 0)}
        host["AutoRemove"], host["LogConfig"] = False, {"Type": "local", "Config": {}}
        host["CapAdd"] = [each for each in CAPABILITIES if each != "SYS_PTRACE"]
        self._ids[name] = created = self._api.create_container(
            image_id,
            service.command,
            entrypoint=service.entrypoint,
            user=service.user or None,
            working_dir=service.workdir or None,
            healthcheck=_for_docker(service.health),
            labels={OWNER: owner_label(), SERVICE: name},
            host_config=host,
            use_config_proxy=False,
            **settings,
        )["Id"]
        self._started.callback(remove, self._api, created)
        self._furnish(created, name, service)
        self._api.start(created)

    def _settings(
        self, name: str, service: Service, limits: Limits, hostname: str
    ) -> tuple[Any, dict[str, Any]]:
        settings: dict[str, Any] = {"hostname": hostname, "environment": service.env}
        mode, hosts = "none", {hostname: "127.0.1.1"}
        if len(self._environment.services) == 1:
            ways_out = service.networks.keys() - self._environment.closed_networks
            mode = outer_network() if self._environment.network and ways_out else mode
            hosts |= {name: "127.0.1.1"}
        elif first := next(iter(service.networks), None):
            mode, hosts = self._network(first), {}
            aliases = [name, hostname, *service.networks[first]]
            endpoint = self._api.create_endpoint_config(aliases=aliases)
            settings["networking_config"] = {"EndpointsConfig": {mode: endpoint}}
        binds = [
            f"{self._volume(volume)}:{path}:{'ro' if read_only else 'rw'}"
            for path, (volume, read_only) in service.volumes.items()
        ]
        host = self.engine.host_config(
            limits,
            network_mode=mode,
            extra_hosts=hosts | service.hosts,
            binds=binds,
            tmpfs=service.tmpfs,
        )
        return host, settings

    def _furnish(self, container: str, name: str, service: Service) -> None:
        further = list(service.networks.items())[1:] if len(self._environment.services) > 1 else []
        for network, aliases in further:
            network = self._network(network)
            self._api.connect_container_to_network(container, network, aliases=[name, *aliases])
        if service.copies:
            self._api.put_archive(container, "/", _archive(service))

    def _network(self, name: str) -> str:
        full, environment = f"{self._prefix}-{name}", self._environment
        if self._is_new("network", full):
            closed = not environment.network or name in environment.closed_networks
            self._api.create_network(full, internal=closed, labels={OWNER: owner_label()})
            self._started.callback(_quietly, self._api.remove_network, full)
        return full

    def _volume(self, name: str) -> str:
        full = f"{self._prefix}-{name}"
        if self._is_new("volume", full):
            self._api.create_volume(full, labels={OWNER: owner_label()})
            self._started.callback(_quietly, self._api.remove_volume, full)
        return full

    def _is_new(self, kind: str, name: str) -> bool:
        is_new = (kind, name) not in self._made
        self._made.add((kind, name))
        return is_new

    def _await(self, name: str, condition: str) -> None:
        deadline = time.monotonic() + _LONGEST_WAIT
        while condition != "service_started":
            state = self._api.inspect_container(self._ids[name])["State"]
            health, ended = (state.get("Health") or {}).get("Status"), not state["Running"]
            if ended and not state["ExitCode"]:
                return
            if not ended and condition == "service_healthy" and health in (None, "healthy"):
                return
            if ended or health == "unhealthy" or time.monotonic() > deadline:
                how = f"exited with {state['ExitCode']}" if ended else "did not become ready"
                said = self._api.logs(self._ids[name], tail=8).decode(errors="replace")
                raise ChallengeError(f"the service {name} {how}: {shorten(said, 2000)}")
            time.sleep(0.1)


def _await_health(sandbox: Sandbox, health: Health, cwd: str, user: str | None) -> None:
    """As patient as Docker would be, but quicker to notice success."""
    patience = health.start_period + health.interval * max(health.retries, 1)
    deadline, pause = time.monotonic() + patience, 0.05
    while True:
        is_last = time.monotonic() > deadline
        user = user or sandbox._seat.own_user
        ran = sandbox.run(health.command, user=user, cwd=cwd, timeout=health.timeout)
        if not ran.exit_code:
            return
        if is_last:
            raise ChallengeError(f"the health check never passed: {shorten(ran.output, 2000)}")
        time.sleep(pause := min(pause * 2, health.interval, 2))


def _health_of_image(config: dict[str, Any]) -> Health | None:
    check = config.get("Healthcheck") or {}
    kind, *words = check.get("Test") or ["NONE"]
    if kind == "NONE":
        return None
    interval, timeout = ((check.get(key) or 30e9) / 1e9 for key in ("Interval", "Timeout"))
    command = ["sh", "-c", *words] if kind == "CMD-SHELL" else words
    grace = (check.get("StartPeriod") or 0) / 1e9
    return Health(command, interval, timeout, check.get("Retries") or 3, grace)


def _for_docker(health: Health | str | None) -> dict[str, Any] | None:
    if not isinstance(health, Health):
        return {"test": ["NONE"]} if health else None
    times = {name: getattr(health, name) for name in ("interval", "timeout", "start_period")}
    nanoseconds = {name: int(seconds * 1e9) for name, seconds in times.items()}
    return {"test": ["CMD", *health.command], "retries": health.retries, **nanoseconds}


def _archive(service: Service) -> bytes:
    packed = io.BytesIO()
    kinds = {"file": tarfile.REGTYPE, "directory": tarfile.DIRTYPE, "link": tarfile.SYMTYPE}
    with tarfile.open(fileobj=packed, mode="w") as archive:
        for target, tree in service.copies.items():
            for name, entry in tree.items():
                member = tarfile.TarInfo(posixpath.join(target, name).strip("/"))
                member.type, member.mode, member.mtime = kinds[entry.kind], entry.mode, time.time()
                member.size, member.linkname = len(entry.content), entry.target
                archive.addfile(member, io.BytesIO(entry.content))
    return packed.getvalue()


def _quietly(action: Any, name: str) -> None:
    with contextlib.suppress(*ENGINE_ERRORS):  # what is left is labelled, for the next sweep
        action(name)
