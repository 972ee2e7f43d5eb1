"""Docker images for tasks that bring their own."""

import hashlib
import io
import time
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from docker.errors import ImageNotFound
from filelock import FileLock

from pytest_unixbench._data import places
from pytest_unixbench._data.errors import SandboxError
from pytest_unixbench._data.foreign import Build
from pytest_unixbench._sandboxes.docker import (
    Docker,
    engine_errors,
    follow_build,
    outer_network,
    tag_of,
)
from pytest_unixbench._sandboxes.engine import WARDEN_COMMAND
from pytest_unixbench._sandboxes.images import BASE, find_image

_HOME = "/.unixbench"
OWN_PYTHON = (
    *(f"{_HOME}/ld.so", "--library-path", f"{_HOME}/lib", f"{_HOME}/bin/python3"),
    *WARDEN_COMMAND[1:],
)
"""Starts the warden in an image with another Python, another C library, or neither."""
_ADD_PYTHON = f"""\
FROM BASE AS python
RUN mkdir -p {_HOME}/bin {_HOME}/lib && cd {_HOME} && cp -L /usr/bin/python3 bin \\
 && cp -a /usr/lib/python3.* lib && cp -L /lib/*-linux-*/ld-linux*.so.* ld.so \\
 && ldd bin/python3 lib/python3.*/lib-dynload/_ctypes.*.so | awk '/=>/ {{ print $3 }}' \\
    | sort -u | xargs cp -Lt lib && chmod 700 .
FROM TASK
COPY --from=python {_HOME} {_HOME}
USER root
"""


def get(engine: Docker, image: str | Build) -> dict[str, Any]:
    """What Docker knows of it, once it is pulled or built."""
    if isinstance(image, str):
        return _once(engine, image, image, lambda: engine.api.pull(image, stream=True, decode=True))
    tag = _tag("task", image.digest, image.dockerfile, image.args, image.target)
    return _once(engine, tag, f"of {image.context}", lambda: _build(engine, image, tag))


def with_python(engine: Docker, image_id: str) -> str:
    base = find_image(BASE)
    text = _ADD_PYTHON.replace("TASK", image_id).replace("BASE", tag_of(base))
    tag = _tag("warden", text)

    def build() -> Iterable[dict[str, Any]]:
        engine.prepare(base, lambda _: None)
        file = io.BytesIO(text.encode())
        return engine.api.build(
            fileobj=file, tag=tag, network_mode="none", rm=True, forcerm=True, decode=True
        )

    _once(engine, tag, tag, build)
    return tag


def _build(engine: Docker, build: Build, tag: str) -> Iterator[dict[str, Any]]:
    deadline = time.monotonic() + build.seconds
    for event in engine.api.build(
        path=str(build.context),
        dockerfile=build.dockerfile,
        buildargs=dict(build.args),  # a copy: the client adds to it
        target=build.target or None,
        tag=tag,
        network_mode=_build_network(engine),
        timeout=int(build.seconds) or 1,
        use_config_proxy=False,
        rm=True,
        forcerm=True,
        decode=True,
    ):
        if time.monotonic() > deadline:
            raise SandboxError(f"building {build.context} took more than {build.seconds:g} s")
        yield event


def _build_network(engine: Docker) -> str | None:
    if outer_network() != "bridge":
        return outer_network()
    return None if any(each["Name"] == "bridge" for each in engine.api.networks()) else "host"


def _once(
    engine: Docker, tag: str, name: str, make: Callable[[], Iterable[dict[str, Any]]]
) -> dict[str, Any]:
    lock = places.cache("locks") / f"{_tag('image', tag).replace(':', '-')}.lock"
    with engine_errors(f"get the image {name}"), FileLock(lock):
        try:
            return dict(engine.api.inspect_image(tag))
        except ImageNotFound:
            follow_build(make(), name, lambda _: None)
            return dict(engine.api.inspect_image(tag))


def _tag(kind: str, *identity: object) -> str:
    return f"unixbench-{kind}:{hashlib.sha256(ascii(identity).encode()).hexdigest()[:16]}"
