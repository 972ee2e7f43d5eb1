"""What Harbor's and Terminal-Bench's folders have in common."""

import hashlib
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from pytest_unixbench._data.challenge import Metadata
from pytest_unixbench._data.errors import ChallengeError
from pytest_unixbench._data.foreign import Environment
from pytest_unixbench._data.limits import MOST_SECONDS, MOST_STEPS, Limits
from pytest_unixbench._formats.trees import clean_name, digest_of

ROOMY = Limits(memory_mb=8192, disk_mb=10240, processes=4096, cpus=4)
"""Where a task sets none, these formats have no limit."""
IDLE = ["sh", "-c", "sleep infinity"]


def common_fields(
    folder: Path,
    prompt: str,
    labels: Mapping[str, Any],
    seconds: float,
    environment: Environment,
    variables: Mapping[str, str],
) -> dict[str, Any]:
    if not prompt.strip():
        raise ChallengeError(f"{folder}: the instruction is empty")
    difficulty, tags = str(labels.get("difficulty")).lower(), labels.get("tags")
    image = environment.services[environment.main].image
    try:
        metadata = Metadata(
            difficulty=difficulty if difficulty in ("easy", "medium", "hard") else None,  # type: ignore[arg-type]
            tags=[*map(str, tags)] if isinstance(tags, list) else [],
            max_steps=MOST_STEPS,
            max_time=min(seconds, MOST_SECONDS),
            image=image if isinstance(image, str) else image.dockerfile,
            network=environment.network,
            **asdict(environment.limits),
        )
    except ValidationError as error:
        first = error.errors()[0]
        raise ChallengeError(f"{folder}: {first['loc'][0]}: {first['msg']}") from None
    identity = ascii([digest_of(folder), sorted(variables.items())])
    return {
        "name": clean_name(folder.name),
        "folder": folder,
        "category": str(labels.get("category") or clean_name(folder.parent.name)),
        "prompt": prompt.strip(),
        "metadata": metadata,
        "digest": f"sha256:{hashlib.sha256(identity.encode()).hexdigest()}",
        "environment": environment,
    }
