"""`unixbench push`: build images with Docker, and put them where a cluster can pull them."""

import argparse
from pathlib import Path

from pytest_unixbench._data import extras, kube
from pytest_unixbench._data.errors import SandboxError, UsageError
from pytest_unixbench._data.text import printable
from pytest_unixbench._formats.folder import read_challenge
from pytest_unixbench._formats.layout import own_challenges
from pytest_unixbench._sandboxes.docker import Docker, engine_errors, tag_of
from pytest_unixbench._sandboxes.docker_container import ENGINE_ERRORS
from pytest_unixbench._sandboxes.images import BASE, Image, image_for


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", metavar="PATH", type=Path, nargs="*", help="challenges; with none, only `base`")
    add("--agent-image", metavar="NAME", help="as for pytest")
    parser.epilog = "Use `docker login` first. A tag that the registry has is left as it is."


def run(arguments: argparse.Namespace) -> int:
    registry, added = kube.get("kube-registry"), arguments.agent_image
    images = {image_for(BASE, Path.cwd() / "here", each) for each in {None, added}}
    for path in arguments.paths:
        if not (folders := list(own_challenges(path.resolve()))):
            raise UsageError(f"there is no challenge in {path}")
        for challenge in map(read_challenge, folders):
            if not extras.missing_for(challenge.metadata):
                images.add(image_for(challenge.metadata.image, challenge.folder, added))
    docker = Docker()
    for image in sorted((image for image in images if image.folder), key=tag_of):
        if registry:
            _push(docker, image, f"{registry.rstrip('/')}/{tag_of(image)}")
        else:
            docker.prepare(image, _say)
            _say(f"Built {tag_of(image)}; with no --kube-registry, load it on the nodes yourself")
    return 0


def _push(docker: Docker, image: Image, target: str) -> None:
    try:
        docker.api.inspect_distribution(target)
    except ENGINE_ERRORS:
        docker.prepare(image, _say)
        with engine_errors(f"push {target}"):
            docker.api.tag(tag_of(image), target.rpartition(":")[0], image.digest)
            for event in docker.api.push(target, stream=True, decode=True):
                if "error" in event:
                    raise SandboxError(
                        f"Docker could not push {target}: {event['error']}"
                    ) from None
        _say(f"Pushed {target}")
    else:  # a new build may hold newer packages, and nodes would then differ under one tag
        _say(f"The registry has {target}")


def _say(text: str) -> None:
    print(printable(text), flush=True)
