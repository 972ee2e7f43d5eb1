"""Where our own files are on this machine."""

import os
from pathlib import Path

_PACKAGE = Path(__file__).parent.parent


def bundled(name: str) -> Path:
    """`challenges` or `dockerfiles`: inside an installed package, beside it in a checkout."""
    installed = _PACKAGE / "_bundled" / name
    return installed if installed.is_dir() else _PACKAGE.parent / name


def cache(name: str) -> Path:
    from platformdirs import user_cache_path

    path = Path(os.environ.get("UNIXBENCH_CACHE") or user_cache_path("unixbench")).absolute() / name
    # Private, since a bubblewrap root holds setuid programs.
    path.mkdir(mode=0o700, parents=True, exist_ok=True)
    return path
