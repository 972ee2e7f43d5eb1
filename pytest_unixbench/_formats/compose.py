"""Read the part of the Compose format that tasks use. The rest is named as unsupported."""

import graphlib
import hashlib
import posixpath
import re
import shlex
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

from pytest_unixbench._data.errors import ChallengeError
from pytest_unixbench._data.foreign import Build, Health, Service
from pytest_unixbench._data.snapshot import Entry
from pytest_unixbench._formats.section import Section, expand, megabytes, read_yaml
from pytest_unixbench._formats.trees import digest_of, inside, read_inside

LOGS = "/unixbench-logs"
"""Stands for a host folder in which a harness collects logs. The container gets an empty one."""
MOST_SERVICES = 16
EMPTY_FOLDER = Entry("directory", mode=0o777)
_SECONDS = {"us": 1e-6, "ms": 1e-3, "s": 1, "m": 60, "h": 3600}
_CONDITIONS = ("service_started", "service_healthy", "service_completed_successfully")


def read_compose(
    path: Path,
    task: Path,
    basis: Mapping[str, Service],
    variables: Mapping[str, str],
    obstacles: list[str],
) -> tuple[dict[str, Service], tuple[str, ...]]:
    """The services in the order to start them, and the networks that lead nowhere.

    `basis` is what the format says of its own services, which the file may change.
    """
    written = read_yaml(inside(task, path))
    values = _expanded(written, variables, obstacles)
    if values != written and (path.parent / ".env").is_file():
        obstacles.append(f"{path.name}: variables from a .env file are not supported")
    top = Section(values, "", obstacles, path)
    top.drop("version", "name")
    listed, services = top.section("services"), dict(basis)
    if len(listed.left) > MOST_SERVICES:
        raise ChallengeError(f"{path}: it has more than the limit of {MOST_SERVICES} services")
    for name in list(listed.left):
        services[name] = _service(listed.section(name), task, services.get(name))
    networks, volumes, closed = top.section("networks"), top.section("volumes"), []
    for parent, usual_driver in ((networks, "bridge"), (volumes, "local")):
        for name in list(parent.left):
            each = parent.section(name)
            each.drop("name", "labels")
            if (driver := each.take("driver", str, usual_driver)) != usual_driver:
                each.refuse("driver", driver)
            closed += [name] * each.take("internal", bool, False)
            each.finish()
    top.finish()
    try:
        order = graphlib.TopologicalSorter({name: s.after for name, s in services.items()})
        return {name: services[name] for name in order.static_order()}, tuple(closed)
    except (graphlib.CycleError, KeyError) as error:
        raise ChallengeError(f"{path}: depends_on cannot be met: {error.args[-1]}") from None


def build_of(task: Path, context: Path, dockerfile: str = "Dockerfile") -> Build:
    if not inside(task, context / dockerfile).is_file():
        raise ChallengeError(f"{context / dockerfile}: it is missing")
    root, file = inside(task, context), inside(task, context / dockerfile)
    apart = "" if file.is_relative_to(root) else hashlib.sha256(file.read_bytes()).hexdigest()
    return Build(root, digest_of(root) + apart, dockerfile)


def _service(section: Section, task: Path, basis: Service | None) -> Service:
    # No port is published on this machine; services reach each other's without that.
    section.drop("ports", "expose", "labels", "logging", "pull_policy", "stop_grace_period")
    section.drop("stdin_open", "tty", "init", "stop_signal")
    if (platform := section.take("platform", str, "linux/amd64")) != "linux/amd64":
        section.refuse("platform", platform)
    image = _image(section, task) or (basis.image if basis else None)
    if image is None:
        raise section.wrong("image", "or build is missing")
    basis = basis or Service(image)
    deploy = section.section("deploy")
    resources = deploy.section("resources")
    if "devices" not in str(resources.left):
        resources.drop("reservations")
    limits = resources.section("limits")
    memory = limits.take("memory", str, section.take("mem_limit", str, ""))
    cpus = limits.take("cpus", str, section.take("cpus", str, ""))
    if not re.fullmatch(r"(\d*\.?\d+)?", cpus):
        raise section.wrong("cpus", "must be a number")
    after = _after(section)
    service = Service(
        image=image,
        command=_words(section, "command", basis.command),
        entrypoint=_words(section, "entrypoint", None),
        env=basis.env | _pairs(section, "environment", "="),
        user=section.take("user", str, ""),
        workdir=section.take("working_dir", str, ""),
        hostname=section.take("hostname", str, ""),
        health=_health(section),
        after=after,
        networks=_networks(section),
        hosts=_pairs(section, "extra_hosts", "[=:]"),
        tmpfs=dict(path.partition(":")[::2] for path in _list(section, "tmpfs")),
        restart=section.take("restart", str, "") if section.left.get("restart") else "",
        memory_mb=megabytes(memory, section, "memory"),
        cpus=float(cpus) if cpus else None,
    )
    if "host-gateway" in service.hosts.values():
        section.refuse("extra_hosts", "host-gateway")
    service = _with_volumes(service, section, task)
    for each in (limits, resources, deploy, section):
        each.finish()
    return service


def _image(section: Section, task: Path) -> str | Build | None:
    name = section.take("image", str, "")
    if (given := section.left.pop("build", None)) is None:
        return name or None
    build = section.within("build", {"context": given} if isinstance(given, str) else given)
    context = section.path.parent / build.take("context", str, ".")
    found = build_of(task, context, build.take("dockerfile", str, "Dockerfile"))
    found = replace(found, args=_pairs(build, "args", "="), target=build.take("target", str, ""))
    build.finish()
    return found


def _after(section: Section) -> dict[str, str]:
    after = dict.fromkeys(_list(section, "links"), _CONDITIONS[0])
    if any(":" in link for link in after):
        section.refuse("links", "with an alias")
        after = {}
    if not isinstance(section.left.get("depends_on"), dict):
        return after | dict.fromkeys(_list(section, "depends_on"), _CONDITIONS[0])
    listed = section.section("depends_on")
    for name in list(listed.left):
        after[name] = listed.section(name).take("condition", str, _CONDITIONS[0])
        if after[name] not in _CONDITIONS:
            listed.refuse(name, after[name])
    return after


def _networks(section: Section) -> dict[str, list[str]]:
    names = [name] if (name := section.take("container_name", str, "")) else []
    if (mode := section.take("network_mode", str, "")) == "none":
        return {}
    if mode not in ("", "bridge"):
        section.refuse("network_mode", mode)
    if not isinstance(section.left.get("networks"), dict):
        return dict.fromkeys(_list(section, "networks") or ["default"], names)
    listed, networks = section.section("networks"), {}
    for network in list(listed.left):
        each = listed.section(network)
        networks[network] = names + _list(each, "aliases")
        each.finish()
    return networks


def _with_volumes(service: Service, section: Section, task: Path) -> Service:
    volumes, copies = {}, {}
    for volume in section.take("volumes", list, []):
        if isinstance(volume, dict):
            source, target = str(volume.get("source", "")), str(volume.get("target", ""))
            read_only = bool(volume.get("read_only"))
        else:
            *front, mode = parts = str(volume).split(":")
            source, target = ["", *(front if len(parts) > 2 else parts)][-2:]
            read_only = len(parts) > 2 and "ro" in mode.split(",")
        path = section.path.parent / source
        if not posixpath.isabs(target):
            raise section.wrong("volumes", f"needs an absolute path in the container: {volume!r}")
        if source.startswith(LOGS) or not source:
            copies[target] = {"": EMPTY_FOLDER}
        elif re.fullmatch(r"\w[\w.-]*", source):
            volumes[target] = (source, read_only)
        elif source[0] == "~" or not path.resolve().is_relative_to(task.resolve()):
            section.refuse("volumes", source)
        else:
            copies[target] = read_inside(task, path) if path.exists() else {"": EMPTY_FOLDER}
    return replace(service, volumes=volumes, copies=copies)


def _health(service: Section) -> Health | Literal["off"] | None:
    section = service.section("healthcheck")
    if not section.left:
        return None
    test = section.left.pop("test", [])
    test = [*map(str, test)] if isinstance(test, list) else ["CMD-SHELL", str(test)]
    if section.take("disable", bool, False) or test[:1] == ["NONE"]:
        return "off"
    if len(test) < 2:
        raise section.wrong("test", "is missing")
    health = Health(
        ["sh", "-c", " ".join(test[1:])] if test[0] == "CMD-SHELL" else test[1:],
        _duration(section, "interval", "30s"),
        _duration(section, "timeout", "30s"),
        int(section.take("retries", float, 3)),
        _duration(section, "start_period", "0s"),
    )
    section.drop("start_interval")
    section.finish()
    return health


def _duration(section: Section, key: str, default: str) -> float:
    text, part = section.take(key, str, default), r"(\d+\.?\d*)(us|ms|s|m|h)"
    if not re.fullmatch(f"({part})+", text):
        raise section.wrong(key, f"must be a duration such as 1m30s, not {text!r:.60}")
    return sum(float(number) * _SECONDS[unit] for number, unit in re.findall(part, text))


def _words(section: Section, key: str, default: list[str] | None) -> list[str] | None:
    if section.left.get(key) is None:
        return default
    if not isinstance(section.left[key], str):
        return _list(section, key)
    try:
        return shlex.split(section.left.pop(key))
    except ValueError as error:
        raise section.wrong(key, f"cannot be split into words: {error}") from None


def _list(section: Section, key: str) -> list[str]:
    if isinstance(section.left.get(key), str):
        return [section.left.pop(key)]
    return [*map(str, section.take(key, list, []))]


def _pairs(section: Section, key: str, separator: str) -> dict[str, str]:
    """A name with no value would take this machine's, and so stays unset."""
    if isinstance(section.left.get(key), dict):
        given = section.take(key, dict, {}).items()
        return {
            str(name): str(value).lower() if isinstance(value, bool) else str(value)
            for name, value in given
            if value is not None
        }
    pairs = (re.split(separator, item, maxsplit=1) for item in _list(section, key))
    return {pair[0]: pair[1] for pair in pairs if len(pair) == 2}


def _expanded(value: Any, variables: Mapping[str, str], obstacles: list[str]) -> Any:
    if isinstance(value, dict):
        return {key: _expanded(each, variables, obstacles) for key, each in value.items()}
    if isinstance(value, list):
        return [_expanded(each, variables, obstacles) for each in value]
    return expand(value, variables, obstacles) if isinstance(value, str) else value
